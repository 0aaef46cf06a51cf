"""A pattern: cells, with the rule that they live under."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leniarium.errors import InputError
from leniarium.lenia.rule import Rule

Cells = NDArray[np.float32]
"""(channels, height, width), in [0, 1]."""

Grid = NDArray[np.uint8]
"""Cells rounded to 8 bits, as they are stored."""


@dataclass(frozen=True, eq=False)
class Pattern:
    rule: Rule
    cells: Cells
    name: str = ""
    code: str = ""

    def __post_init__(self) -> None:
        cells = np.ascontiguousarray(self.cells, dtype=np.float32)
        if cells.ndim != 3 or len(cells) != self.rule.channels:
            raise InputError(
                f"expected cells of shape ({self.rule.channels}, height, width) for this rule, "
                f"got {cells.shape}"
            )
        if cells.size and not 0 <= cells.min() <= cells.max() <= 1:
            raise InputError(f"cells must lie in [0, 1], got {cells.min():g} to {cells.max():g}")
        object.__setattr__(self, "cells", cells)


def to_grid(cells: Cells) -> Grid:
    return np.asarray(np.rint(cells * np.float32(255)), np.uint8)


def to_cells(grid: Grid) -> Cells:
    return np.asarray(grid / np.float32(255), np.float32)


def check_fit(cells: Cells, size: int) -> None:
    _, height, width = cells.shape
    if max(height, width) > size:
        raise InputError(
            f"a pattern of {height} × {width} cells does not fit a world of size {size}; "
            f"use a size of {max(height, width)} or more"
        )


def place(cells: Cells, size: int) -> Cells:
    """A (channels, size, size) world with the cells in its middle."""
    check_fit(cells, size)
    channels, height, width = cells.shape
    world = np.zeros((channels, size, size), np.float32)
    top, left = (size - height) // 2, (size - width) // 2
    world[:, top : top + height, left : left + width] = cells
    return world
