"""Write a file whole or not at all."""

from pathlib import Path
from uuid import uuid4

from leniarium.errors import InputError


def replace_file(path: Path, data: bytes) -> None:
    """A failure, such as a full disk, leaves the file that was there as it was."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a terminal, which must not be replaced
            return
        target = path.resolve()
        draft = target.with_name(f".{uuid4().hex}.part")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
