"""Write a file whole or not at all."""

from collections.abc import Iterable
from pathlib import Path
from uuid import uuid4

from leniarium.errors import InputError


def replace_file(path: Path, data: bytes | Iterable[bytes]) -> None:
    """A failure, such as a full disk, leaves the file that was there as it was."""
    try:
        if path.exists() and not path.is_file():
            _write(path, data)  # a pipe or a terminal, which must not be replaced
            return
        target = path.resolve()
        draft = target.with_name(f".{uuid4().hex}.part")
        try:
            _write(draft, data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _write(path: Path, data: bytes | Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines([data] if isinstance(data, bytes) else data)
