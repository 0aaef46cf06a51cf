"""The cells that a file may expand to, counted before they are allocated."""

from leniarium.errors import InputError
from leniarium.limits import MAX_CHANNELS, MAX_EXPANSION, MAX_FILE_PATTERNS, MAX_WORLD


class Allowance:
    def __init__(self, file_bytes: int, max_cells: int) -> None:
        self._limit = min(max_cells, MAX_CHANNELS * MAX_WORLD**2 + MAX_EXPANSION * file_bytes)
        self._cells = 0
        self._patterns = 0

    def spend(self, channels: int, height: int, width: int) -> None:
        """Count one pattern, or refuse it."""
        check_sides(height, width)
        self._cells += channels * height * width
        self._patterns += 1
        if self._cells > self._limit:
            raise InputError(
                f"the patterns up to here expand to more than {self._limit:,} cells, "
                "the limit for a file of this size; split the file"
            )
        if self._patterns > MAX_FILE_PATTERNS:
            raise InputError(f"the limit is {MAX_FILE_PATTERNS:,} patterns in a file; split the file")


def check_sides(height: int, width: int) -> None:
    if max(height, width) > MAX_WORLD:
        raise InputError(f"the cells span {height:,} × {width:,}, and the limit is {MAX_WORLD} on a side")
