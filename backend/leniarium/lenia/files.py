"""Write a file whole or not at all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from uuid import uuid4

from leniarium.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file to write. A failure, such as a full disk, leaves the one that was there as it was."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a terminal, which must not be replaced
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        draft = target.with_name(f".{uuid4().hex}.part")
        try:
            with draft.open("wb") as file:
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def replace_file(path: Path, data: bytes | Iterable[bytes]) -> None:
    with replacing(path) as file:
        file.writelines([data] if isinstance(data, bytes) else data)
