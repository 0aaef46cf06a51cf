"""Cells with no rule: a table of numbers, or a NumPy array."""

import io
from reprlib import repr as short
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from leniarium.errors import InputError
from leniarium.lenia.formats.allowance import Allowance, check_sides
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
    """Rows of numbers, with blank lines between channels. An empty field is 0."""
    first_line = text.lstrip().partition("\n")[0].rstrip()
    delimiter = next((mark for mark in _DELIMITERS if mark in first_line), "\t" if "\t" in text else None)
    channels: list[list[NDArray[np.float64]]] = [[]]
    width = None
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.strip() and not (delimiter == "\t" and delimiter in line):
            if channels[-1]:
                channels.append([])
            continue
        row = _read_row(line, number, delimiter)
        width = width or len(row)
        if len(row) != width:
            raise InputError(f"line {number} has {len(row)} cells, and the lines above it have {width}")
        channels[-1].append(row)
        check_sides(len(channels[-1]), width)
        if len(channels) > MAX_CHANNELS:
            raise InputError(f"blank lines divide the grid into more than {MAX_CHANNELS} channels")
    channels = [rows for rows in channels if rows]
    if len(set(map(len, channels))) > 1:
        raise InputError("blank lines divide the grid into channels, and these differ in height; remove them")
    allowance.spend(len(channels), len(channels[0]), len(channels[0][0]))
    return _checked(np.array(channels))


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
