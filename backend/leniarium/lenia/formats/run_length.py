"""Cells as run-length text, 8 bits a cell.

A run is an optional count and a symbol. `.` is 0, `A` to `X` are 1 to 24, a prefix `p` to `y` adds
24 × (1 to 10), and `b` and `o` are Life's 0 and 255. `$` ends a row and `!` ends the pattern.
"""

from dataclasses import dataclass
from string import ascii_uppercase, digits

import numpy as np
from numpy.typing import NDArray

from leniarium.errors import InputError
from leniarium.lenia.formats.allowance import check_sides
from leniarium.lenia.pattern import Grid
from leniarium.limits import MAX_WORLD

_PREFIXES = "pqrstuvwxy"
_LETTERS = ascii_uppercase[:24]
_ROW_END = 256
_SYMBOLS = [*[".", *(prefix + letter for prefix in ("", *_PREFIXES) for letter in _LETTERS)][:256], "$"]
_COUNT_DIGITS = len(str(MAX_WORLD))
_MAX_CHARACTERS = 3 * MAX_WORLD**2

_UNFINISHED, _WRONG = -1, -2


def _meanings() -> NDArray[np.int16]:
    """What a character means after another: the value of a symbol that it ends, or neither."""
    table = np.full((256, 256), _WRONG, np.int16)
    for value, symbol in [*enumerate(_SYMBOLS), (0, "b"), (255, "o")]:
        if len(symbol) == 1:
            table[:, ord(symbol)] = value
    table[:, list((digits + _PREFIXES).encode())] = _UNFINISHED
    table[:, ord("0")] = _WRONG
    table[list(digits.encode()), ord("0")] = _UNFINISHED
    table[list(_PREFIXES.encode())] = _WRONG
    for value, symbol in enumerate(_SYMBOLS):
        if len(symbol) == 2:
            table[ord(symbol[0]), ord(symbol[1])] = value
    return table.ravel()


def _pairs(texts: list[str]) -> NDArray[np.uint16]:
    """Texts of up to two characters as 16-bit numbers, padded with NUL."""
    return np.array(texts, "S2").view(np.uint16)


_MEANINGS = _meanings()
_SYMBOL_PAIRS = _pairs(_SYMBOLS)
_COUNT_HUNDREDS = _pairs([str(count)[:-2] for count in range(10**_COUNT_DIGITS)])
_COUNT_UNITS = _pairs([str(count)[-2:] for count in range(10**_COUNT_DIGITS)])


@dataclass(frozen=True)
class Runs:
    """One channel, measured and not yet expanded."""

    values: NDArray[np.int16]
    counts: NDArray[np.int32]
    ends: NDArray[np.intp]  # the runs that end rows
    widths: NDArray[np.integer]  # of the rows that those end
    height: int
    width: int

    def expand(self, width: int) -> Grid:
        """(height, width), with short rows padded."""
        counts = self.counts.copy()
        counts[self.ends] = counts[self.ends] * width - self.widths
        # The cast wraps the end of a row to 0, which makes it the padding.
        return np.repeat(self.values.astype(np.uint8), counts).reshape(self.height, width)


def measure(text: str) -> Runs:
    """Check the text, and find its size without expanding it."""
    if len(text) > _MAX_CHARACTERS:
        raise InputError(f"the cells are longer than the limit of {MAX_WORLD} on a side allows")
    text = text.encode("ascii", "replace").translate(None, b" \t\r\n").decode()
    body = text.rstrip("!")
    # One `$` gives the first character a predecessor, and the other closes the last row.
    codes = np.frombuffer(f"${body}$".encode(), np.uint8)
    meanings = _MEANINGS.take(codes[:-1].astype(np.uint16) << 8 | codes[1:])
    if meanings.min() == _WRONG or body[-1:].isdigit():
        raise InputError(_fault(text, min([len(body), *np.flatnonzero(meanings == _WRONG)[:1]])))
    if body == text:
        raise InputError("the cells do not end in '!', so they may have been cut short")

    stops = np.flatnonzero(meanings >= 0)
    values = meanings[stops]
    counts = _counts(codes[1:], stops)
    ends = np.flatnonzero(values == _ROW_END)
    widths = np.add.reduceat(counts, np.append(0, ends[:-1] + 1), dtype=np.int64) - counts[ends]
    runs = Runs(values, counts, ends, widths, int(counts[ends].sum()), max(1, int(widths.max())))
    check_sides(runs.height, runs.width)
    return runs


def _counts(codes: NDArray[np.uint8], stops: NDArray[np.intp]) -> NDArray[np.int32]:
    """The count of each run, given the position of its last character."""
    figures = codes - np.uint8(ord("0"))
    is_digit = figures < 10
    places = np.flatnonzero(is_digit[:-1] > is_digit[1:])
    runs = stops.searchsorted(places)
    counts = np.ones(len(stops), np.int32)
    counts[runs] = 0
    for power in range(_COUNT_DIGITS):
        counts[runs] += figures[places] * np.int32(10**power)
        longer = is_digit[places - 1]
        places, runs = places[longer] - 1, runs[longer]
        if not len(places):
            return counts
    raise InputError(f"a run in the cells is too long: the limit is {MAX_WORLD} on a side")


def _fault(text: str, position: int) -> str:
    if text[position : position + 1] in ("%", "#", "@"):
        return "it is a 3-D or 4-D pattern, and Leniarium's worlds are 2-D"
    return (
        f"the cells are not run-length text at character {position + 1}, "
        f"in {text[max(0, position - 8) : position + 8]!r}"
    )


def encode(grid: Grid) -> str:
    """The text of one channel, (height, width). Rows are written in full, which keeps the shape."""
    height, width = grid.shape
    check_sides(height, width)
    if not grid.size:
        return ".!"
    rows = np.full((height, width + 1), _ROW_END, np.uint16)
    rows[:, :-1] = grid
    values = rows.ravel()

    # Each cell has room for two characters. A run's last cell takes its symbol, the two before it
    # take the count, and the rest stay NUL and are dropped.
    repeats = np.zeros(len(values) + 1, np.bool_)
    np.equal(values[:-1], values[1:], out=repeats[1:-1])
    text = _SYMBOL_PAIRS.take(values)
    text *= ~repeats[1:]
    edges = np.flatnonzero(repeats[:-1] != repeats[1:])
    firsts, lasts = edges[::2], edges[1::2]
    counts = lasts - firsts + 1
    text[firsts] = _COUNT_HUNDREDS[counts]
    text[lasts - 1] = _COUNT_UNITS[counts]
    return text[:-1].tobytes().translate(None, b"\0").decode() + "!"
