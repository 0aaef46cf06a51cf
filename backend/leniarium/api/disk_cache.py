"""Arrays kept between starts. Any of them may be lost, and is then worked out again."""

import io
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from leniarium.errors import InputError
from leniarium.lenia.files import replace_file

KEPT_FILES = 256


class DiskCache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load(self, name: str) -> dict[str, Any] | None:
        try:
            with np.load(self._folder / f"{name}.npz") as arrays:
                return {key: array if array.ndim else array.item() for key, array in arrays.items()}
        except (OSError, ValueError, EOFError, BadZipFile):
            return None

    def save(self, name: str, arrays: Mapping[str, Any]) -> None:
        buffer = io.BytesIO()
        np.savez(buffer, allow_pickle=False, **arrays)
        with suppress(OSError, InputError):
            self._folder.mkdir(parents=True, exist_ok=True)
            replace_file(self._folder / f"{name}.npz", buffer.getvalue())
            for stale in sorted(self._folder.glob("*.npz"), key=lambda path: -path.stat().st_mtime)[
                KEPT_FILES:
            ]:
                stale.unlink()
