"""Ways to reshape a grown body. Chan found many of his animals by joining and extending others."""

import math
import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from leniarium.lenia.pattern import Cells, to_cells
from leniarium.lenia.resampling import rotation, warp
from leniarium.observe.moments import moments
from leniarium.search.individual import Individual
from leniarium.search.shapes import overlay, patch, smooth_noise

_TURNS = (*[0.0] * 5, *[math.pi / 2] * 2, *[None] * 3)


class Table(NamedTuple):
    """What an operation has to work with."""

    parent: Individual
    mate: Individual
    rng: np.random.Generator

    def posed(self, down: float = 1, across: float = 1, *, mate: bool = False) -> Cells:
        """A body, stretched. Most often its long axis lies across, and otherwise down or at any angle."""
        one = self.mate if mate else self.parent
        cells, scale = to_cells(one.body), self.parent.rule.R / one.rule.R
        turn = random.choice(_TURNS)
        turn = random.uniform(0, math.pi) if turn is None else turn
        flips = [[random.choice((scale, -scale)) * stretch] for stretch in (down, across)]
        return warp(cells, rotation(moments(cells.max(axis=0))[-1] + turn) * flips)


def _left(cells: Cells, least: float, most: float) -> Cells:
    return cells[:, :, : 1 + int(cells.shape[2] * random.uniform(least, most))]


def _beside(first: Cells, second: Cells, overlap: float = 0, slip: float = 0) -> Cells:
    """`overlap` is a share of the second's width, and `slip` of the first's height."""
    down = (first.shape[1] - second.shape[1]) / 2 + random.gauss(0, slip) * first.shape[1]
    return overlay(first, second, int(down), first.shape[2] - int(overlap * second.shape[2]))


def keep(table: Table) -> Cells:
    return to_cells(table.parent.body)


def stretch(table: Table) -> Cells:
    return table.posed(random.lognormvariate(0, 0.1), random.lognormvariate(0.1, 0.25))


def resize(table: Table) -> Cells:
    scale = random.lognormvariate(0.1, 0.2)
    return table.posed(scale, scale)


def roughen(table: Table) -> Cells:
    cells, depth = keep(table), random.uniform(0.3, 1)
    noise = smooth_noise(table.rng, table.parent.rule.R * random.uniform(0.2, 1), *cells.shape[1:])
    return np.minimum(cells * (1 - depth + 2 * depth * noise), 1)


def cut(table: Table) -> Cells:
    return _left(table.posed(), 0.45, 0.9)


def mirror(table: Table) -> Cells:
    half = _left(table.posed(), 0.35, 1)
    return _beside(half, half[:, :, ::-1])


def twist(table: Table) -> Cells:
    """One side and its half turn, which tends to spin."""
    half = _left(table.posed(), 0.35, 1)
    return _beside(half, half[:, ::-1, ::-1], slip=0.2)


def extend(table: Table) -> Cells:
    """Repeat a slice near the middle, or take one out."""
    cells = table.posed()
    width = cells.shape[2]
    length = min(table.parent.rule.R * random.uniform(0.2, 1.3), width / 2) * random.choice((1, 1, 1, 1, -1))
    end = max(1, int(width * random.gauss(0.5, 0.12) + length / 2))
    return _beside(cells[:, :, :end], cells[:, :, max(0, end - int(length)) :])


def join(table: Table) -> Cells:
    cells = table.posed()
    return _beside(cells, cells if random.random() < 0.5 else table.posed(), random.uniform(0, 0.6), 0.15)


def bud(table: Table) -> Cells:
    rule = table.parent.rule
    fresh = patch(table.rng, rule.R / 2, rule.kernels[0].mu, rule.channels)
    return _beside(table.posed(), fresh, random.uniform(0.3, 0.9))


def cross(table: Table) -> Cells:
    return _beside(_left(table.posed(), 0.4, 0.9), _left(table.posed(mate=True), 0.4, 0.9)[:, :, ::-1])


OPERATIONS: dict[Callable[[Table], Cells], int] = {
    keep: 9,
    stretch: 4,
    resize: 2,
    roughen: 6,
    cut: 6,
    mirror: 5,
    twist: 4,
    extend: 4,
    join: 1,
    bud: 4,
    cross: 1,
}
"""How often each is tried, which follows the new forms that it yields in a second."""
