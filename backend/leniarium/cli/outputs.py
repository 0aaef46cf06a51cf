"""Checking where a command will write, before it spends any time."""

import tempfile
from pathlib import Path

from leniarium.errors import InputError


def check_output(path: Path, suffix: str) -> None:
    if path.suffix.lower() != suffix:
        raise InputError(f"--out must name a {suffix} file, got {path}")
    try:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
