"""Turn, stretch and crop cells."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leniarium.lenia.compilation import compiled, inner
from leniarium.lenia.pattern import Cells, Pattern, to_cells, to_grid


@inner
def sample(plane: Any, y: float, x: float) -> float:
    """The plane between its cells, by bilinear interpolation. It is 0 outside."""
    height, width = plane.shape
    if not (-1 < y < height and -1 < x < width):
        return 0.0
    top, left = int(y + 1) - 1, int(x + 1) - 1
    total = 0.0
    for row, share in ((top, top + 1 - y), (top + 1, y - top)):
        if 0 <= row < height:
            if left >= 0:
                total += share * (left + 1 - x) * plane[row, left]
            if left + 1 < width:
                total += share * (x - left) * plane[row, left + 1]
    return total


@compiled
def _trim(cells: Any) -> Any:
    top, bottom, left, right = cells.shape[1], 0, cells.shape[2], 0
    for plane in cells:
        for y, row in enumerate(plane):
            for x, value in enumerate(row):
                if value >= 0.5 / 255:
                    top, bottom, left, right = (
                        min(top, y),
                        max(bottom, y + 1),
                        min(left, x),
                        max(right, x + 1),
                    )
    if not bottom:
        return np.zeros((len(cells), 1, 1), np.float32)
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
        plane = cells[channel]
        for row in range(rows):
            for column in range(columns):
                y, x = (row - (rows - 1) / 2) * inverse, (column - (columns - 1) / 2) * inverse
                value = sample(plane, d * y - b * x + (height - 1) / 2, a * x - c * y + (width - 1) / 2)
                warped[channel, row, column] = min(value, 1.0)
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
