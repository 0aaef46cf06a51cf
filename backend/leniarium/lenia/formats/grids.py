"""Cells with no rule: a table of numbers, or a NumPy array."""

import io
from reprlib import repr as short
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from leniarium.errors import InputError
from leniarium.lenia.formats.allowance import Allowance
from leniarium.lenia.pattern import Cells, to_cells
from leniarium.limits import MAX_CHANNELS, MAX_WORLD

_DELIMITERS = "\t;,"


def read_npy(data: bytes, allowance: Allowance) -> Cells:
    """(height, width) or (channels, height, width). The header is checked before NumPy allocates."""
    stream = io.BytesIO(data)
    try:
        old = npy.read_magic(stream) == (1, 0)
        shape, fortran, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(stream)
    except (ValueError, SyntaxError, TypeError, TokenError, RecursionError, MemoryError) as error:
        raise InputError(f"the .npy header is damaged: {short(str(error))}") from None
    if dtype.kind not in "fiub":
        raise InputError(f"expected a .npy array of numbers, got one of type {dtype}")
    if len(shape) not in (2, 3) or min(shape) < 1 or (len(shape) == 3 and shape[0] > MAX_CHANNELS):
        raise InputError(
            "expected a .npy array of shape (height, width) or (channels, height, width) "
            f"with at most {MAX_CHANNELS} channels, got {short(shape)}"
        )
    channels, height, width = (1, *map(int, shape))[-3:]
    allowance.spend(channels, height, width)
    if len(data) - stream.tell() != channels * height * width * dtype.itemsize:
        raise InputError(f"the .npy file is cut short or damaged: its data does not match its shape {shape}")
    values = np.frombuffer(data, dtype, offset=stream.tell())
    array = values.reshape((channels, height, width), order="F" if fortran else "C")
    return to_cells(array) if dtype == np.uint8 and array.max() > 1 else _checked(array)


def read_table(text: str, allowance: Allowance) -> Cells:
    """Rows of numbers. An empty field is 0, and blocks of one height between blank lines are channels."""
    first_line = text.lstrip().partition("\n")[0].rstrip()
    delimiter = next((mark for mark in _DELIMITERS if mark in first_line), "\t" if "\t" in text else None)
    rows: list[NDArray[np.float64]] = []
    block_ends = set()
    all_end_in_delimiter = True
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.strip(" \n" if delimiter == "\t" else None):
            block_ends.add(len(rows))
            continue
        rows.append(_read_row(line, number, delimiter))
        all_end_in_delimiter &= line.rstrip(" \n")[-1] == delimiter
        if len(rows[-1]) != len(rows[0]):
            raise InputError(f"line {number} has {len(rows[-1])} cells, and those above have {len(rows[0])}")
        if len(rows) > MAX_CHANNELS * MAX_WORLD:
            raise InputError(f"the grid is too tall: the limit is {MAX_WORLD} cells on a side")

    heights = np.diff(sorted(block_ends | {0, len(rows)}))
    channels = len(heights) if heights.min() == heights.max() > 1 else 1
    width = len(rows[0]) - all_end_in_delimiter
    allowance.spend(channels, len(rows) // channels, width)
    return _checked(np.array(rows)[:, :width].reshape(channels, -1, width))


def _read_row(line: str, number: int, delimiter: str | None) -> NDArray[np.float64]:
    if delimiter in ("\t", ";"):
        line = line.replace(",", ".")
    fields = [field.strip().strip('"') for field in line.split(delimiter, MAX_WORLD)]
    if len(fields) > MAX_WORLD:
        raise InputError(f"line {number} is too long: the limit is {MAX_WORLD} cells on a side")
    row = np.zeros(len(fields))
    for column, field in enumerate(fields):
        try:
            row[column] = float(field or 0)
        except ValueError:
            raise InputError(
                f"line {number}, column {column + 1}: expected a number, got {short(field)}. "
                "Leniarium reads Chan's JSON, the lines of his web version, and grids as CSV or .npy"
            ) from None
    return row


def _checked(array: NDArray[Any]) -> Cells:
    inside = (array >= 0) & (array <= 1)
    if not inside.all():
        place = np.unravel_index(inside.argmin(), array.shape)
        raise InputError(
            f"cells must lie in [0, 1], got {array[place]} at row {place[1] + 1}, column {place[2] + 1}"
        )
    return array.astype(np.float32)
