"""Turn, stretch and crop cells."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leniarium.lenia.compilation import compiled, inner
from leniarium.lenia.pattern import Cells, Pattern, to_cells, to_grid

_FAINT = np.float32(0.5 / 255)  # rounds to 0 at 8 bits


@compiled
def bordered(plane: Any) -> Any:
    """A copy with empty cells around it, as `sample` needs."""
    height, width = plane.shape
    copy = np.zeros((height + 3, width + 3), np.float32)
    for y in range(height):
        for x in range(width):
            copy[y + 1, x + 1] = plane[y, x]
    return copy


@inner
def sample(plane: Any, y: float, x: float) -> Any:
    """A bordered plane between its cells, by bilinear interpolation. (0, 0) is the first cell inside."""
    zero, one = np.float32(0), np.uint32(1)
    down = min(max(np.float32(y + 1), zero), np.float32(plane.shape[0] - 2))
    across = min(max(np.float32(x + 1), zero), np.float32(plane.shape[1] - 2))
    top, left = np.uint32(down), np.uint32(across)
    down, across = down - np.float32(top), across - np.float32(left)
    upper = plane[top, left] + across * (plane[top, left + one] - plane[top, left])
    lower = plane[top + one, left] + across * (plane[top + one, left + one] - plane[top + one, left])
    return upper + down * (lower - upper)


@compiled
def _trim(cells: Any) -> Any:
    channels, height, width = cells.shape
    rows, columns = np.zeros(height, np.int32), np.zeros(width, np.int32)
    for channel in range(channels):
        for y in range(height):
            seen = np.int32(0)
            for x in range(width):
                visible = np.int32(cells[channel, y, x] >= _FAINT)
                columns[x] |= visible
                seen = np.int32(seen | visible)
            rows[y] |= seen
    top, bottom, left, right = 0, height, 0, width
    while top < height and not rows[top]:
        top += 1
    if top == height:
        return np.zeros((channels, 1, 1), np.float32)
    while not rows[bottom - 1]:
        bottom -= 1
    while not columns[left]:
        left += 1
    while not columns[right - 1]:
        right -= 1
    return cells[:, top:bottom, left:right].copy()


def trim(cells: Cells) -> Cells:
    """Crop away the border that is empty at 8 bits. One cell is left of nothing."""
    trimmed: Cells = _trim(np.ascontiguousarray(cells, np.float32))
    return trimmed


@compiled
def _warp(cells: Any, a: float, b: float, c: float, d: float) -> Any:
    channels, height, width = cells.shape
    rows = int(abs(a) * (height + 1) + abs(b) * (width + 1)) + 1
    columns = int(abs(c) * (height + 1) + abs(d) * (width + 1)) + 1
    rows, columns = rows + (rows + height) % 2, columns + (columns + width) % 2  # so that 1:1 blurs nothing
    warped, inverse = np.empty((channels, rows, columns), np.float32), 1 / (a * d - b * c)
    for channel in range(channels):
        plane = bordered(cells[channel])
        for row in range(rows):
            for column in range(columns):
                y, x = (row - (rows - 1) / 2) * inverse, (column - (columns - 1) / 2) * inverse
                value = sample(plane, d * y - b * x + (height - 1) / 2, a * x - c * y + (width - 1) / 2)
                warped[channel, row, column] = min(max(value, np.float32(0)), np.float32(1))
    return warped


def warp(cells: Cells, matrix: NDArray[np.float64]) -> Cells:
    """The cells under a 2 × 2 linear map of (y, x), trimmed."""
    return trim(_warp(np.ascontiguousarray(cells, np.float32), *matrix.ravel().tolist()))


def rotation(angle: float) -> NDArray[np.float64]:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin], [sin, cos]])


def turned(pattern: Pattern, angle: float, R: float) -> Pattern:
    """A copy turned by `angle` radians, rescaled to a new R, and rounded to 8 bits."""
    cells = warp(pattern.cells, rotation(angle) * (R / pattern.rule.R))
    rule = pattern.rule.model_copy(update={"R": float(R)})
    return Pattern(rule, to_cells(to_grid(cells)), pattern.name, pattern.code)
