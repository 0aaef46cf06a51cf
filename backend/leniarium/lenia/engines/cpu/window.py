"""The window: a small torus that follows the life in a large world, with the same result.

Along each axis, the *box* spans every cell that holds life or whose potential is high enough to grow. While
the window leaves a gap of one kernel reach beside the box, no cell in the box senses the box's other side.
A cell in the gap senses both sides, so its potential is too high if anything, and still it does not grow.
A step that closes the gap is taken again in a wider window.

An axis is *whole* once the box could meet itself around the real world. If the world's size is not a length
that the engine transforms, the whole axis is padded with wrapped cells.
"""

from typing import Any

import numpy as np

from leniarium.lenia.compilation import inner
from leniarium.lenia.engines.cpu.vectors import LANES

AXIS = np.dtype(
    [
        ("plan", np.int64),
        ("period", np.int64),  # the window's length, or the world's size if the axis is whole
        ("origin", np.int64),  # the world coordinate of the window's index 0
        ("first", np.int64),  # the box's first world coordinate; it does not wrap, so it traces the path
        ("extent", np.int64),
    ]
)


@inner
def fit(plans: Any, extent: int, slack: int, reach: int, size: int) -> tuple[int, int]:
    """The plan and period of the shortest window for a box, with room for it to grow by `slack`."""
    length = extent + slack + reach
    for plan in range(len(plans)):
        if length <= plans[plan].length < size and length + reach <= size:
            return plan, plans[plan].length
        if plans[plan].length == size or plans[plan].length >= size + 2 * reach:
            break
    return plan, size


@inner
def project(marks: Any, lines: Any, height: int, width: int) -> None:
    """Set `lines` [axis, index] where a row or column holds a mark."""
    rows, columns = lines[0], lines[1]
    for row in range(height):
        rows[row] = 0
    for strip in range(width // LANES):
        bits, strip_marks = np.uint16(0), marks[strip * height :]
        for row in range(height):
            rows[row] |= strip_marks[row]
            bits = np.uint16(bits | strip_marks[row])
        for lane in range(LANES):
            columns[strip * LANES + lane] = bits >> lane & 1


@inner
def follow(axis: Any, line: Any, reach: int, size: int) -> tuple[int, int]:
    """The box's new first coordinate and extent. The extent is -1 if the window was too short."""
    period = axis.period
    if period == size:
        start, gap = _longest_gap(line, period)
        shift = axis.origin + start + gap - axis.first
        return axis.first + (shift + size // 2) % size - size // 2, period - gap
    # Close in on the box from the middle of its old gap.
    first = axis.first - (period - axis.extent) // 2
    last, index = first + period - 1, (first - axis.origin) % period
    behind = index - 1 if index else period - 1
    while first <= last and not line[index]:
        first, index = first + 1, index + 1 if index + 1 < period else 0
    while first <= last and not line[behind]:
        last, behind = last - 1, behind - 1 if behind else period - 1
    extent = last + 1 - first
    return first, extent if extent + reach <= period and extent + 2 * reach <= size else -1


@inner
def _longest_gap(line: Any, period: int) -> tuple[int, int]:
    start, longest, run = 0, 0, 0
    for i in range(2 * period):
        run = 0 if line[i if i < period else i - period] else run + 1
        if run > longest:
            start, longest = i + 1 - run, run
        if i >= period and not run:
            break
    return start % period, min(longest, period)


@inner
def _index(row: int, column: int, height: int) -> np.uint64:
    lanes, x = np.uint64(LANES), np.uint64(column)
    return (x // lanes * np.uint64(height) + np.uint64(row)) * lanes + x % lanes


@inner
def copy_box(planes: Any, axes: Any, height: int, box: Any, inward: bool) -> None:
    """Copy the box out of the window into `box` [channel, row, column], which is flat; or else inward."""
    down, across = axes[0], axes[1]
    top, left = (down.first - down.origin) % down.period, (across.first - across.origin) % across.period
    at = 0
    for plane in planes:
        for i in range(down.extent):
            row = top + i if top + i < down.period else top + i - down.period
            column, remaining = left, across.extent
            while remaining:
                run = min(remaining, LANES - column % LANES, across.period - column)
                cells, flat = plane[_index(row, column, height) :], box[at:]
                source, target = (flat, cells) if inward else (cells, flat)
                for j in range(run):
                    target[j] = source[j]
                column = column + run if column + run < across.period else 0
                at, remaining = at + run, remaining - run


@inner
def pad(planes: Any, axes: Any, height: int, width: int) -> None:
    """Fill what lies past the period with the cells that wrap there, half from each side."""
    rows, columns = axes[0].period, axes[1].period
    for plane in planes:
        for column in range(columns, width):
            source = (column if 2 * column < columns + width else column - width) % columns
            for row in range(rows):
                plane[_index(row, column, height)] = plane[_index(row, source, height)]
        for row in range(rows, height):
            source = (row if 2 * row < rows + height else row - height) % rows
            for column in range(0, width, LANES):
                target, cells = plane[_index(row, column, height) :], plane[_index(source, column, height) :]
                for lane in range(LANES):
                    target[lane] = cells[lane]
