"""Checking where a command will write, before it spends any time."""

import tempfile
from pathlib import Path

from leniarium.errors import InputError


def check_folder(folder: Path) -> None:
    """It is made if need be."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is a file" if folder.is_file() else error.strerror
        raise InputError(f"cannot use {folder} as a folder to write in: {cause}") from None


def check_output(path: Path, suffix: str) -> None:
    if path.suffix.lower() != suffix:
        raise InputError(f"--out must name a {suffix} file, got {path}")
    try:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
