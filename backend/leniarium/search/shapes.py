"""The parts that bodies are made from and joined with."""

import math
import random
from typing import Any

import numpy as np

from leniarium.lenia.compilation import compiled, inner
from leniarium.lenia.pattern import Cells


@inner
def _ease(t: float) -> float:
    return t * t * (3 - 2 * t)


@compiled
def _smooth(knots: Any, grain: float, height: int, width: int) -> Any:
    rows, noise = np.empty((len(knots), width), np.float32), np.empty((height, width), np.float32)
    for x in range(width):
        knot, share = int(x / grain), _ease(x / grain % 1)
        for i in range(len(knots)):
            rows[i, x] = knots[i, knot] * (1 - share) + knots[i, knot + 1] * share
    for y in range(height):
        knot, share = int(y / grain), _ease(y / grain % 1)
        for x in range(width):
            noise[y, x] = rows[knot, x] * (1 - share) + rows[knot + 1, x] * share
    return noise


def smooth_noise(rng: np.random.Generator, grain: float, height: int, width: int) -> Cells:
    """(1, height, width) in [0, 1], changing over about `grain` cells."""
    knots = rng.random((int(height / grain) + 2, int(width / grain) + 2))
    noise: Cells = _smooth(knots, float(grain), height, width)[None]
    return noise


@compiled
def oval(height: int, width: int) -> Any:
    """(height, width): 1 inside the oval that fills it, with a soft edge."""
    cells = np.empty((height, width), np.float32)
    for y in range(height):
        for x in range(width):
            r = math.sqrt(((2 * y + 1) / height - 1) ** 2 + ((2 * x + 1) / width - 1) ** 2)
            cells[y, x] = min(max((1 - r) * 6, 0), 1)
    return cells


def overlay(first: Cells, second: Cells, down: int, across: int) -> Cells:
    """Both bodies, the second's corner at (down, across) from the first's."""
    corners = (max(0, -down), max(0, -across)), (max(0, down), max(0, across))
    parts = list(zip((first, second), corners, strict=True))
    height, width = (max(part.shape[i + 1] + corner[i] for part, corner in parts) for i in (0, 1))
    cells = np.zeros((len(first), height, width), np.float32)
    for part, (top, left) in parts:
        area = cells[:, top : top + part.shape[1], left : left + part.shape[2]]
        np.maximum(area, part, out=area)
    return cells


def patch(rng: np.random.Generator, R: float, mu: float, channels: int = 1) -> Cells:
    """(channels, height, width): a smooth random oval, about as large and dense as this rule's animals."""
    width, aspect = 2 * R * random.uniform(0.7, 1.7), math.exp(abs(random.gauss(0, 0.3)))
    shape = math.ceil(width / aspect), math.ceil(width * aspect**0.5)
    planes = [smooth_noise(rng, R * random.uniform(0.2, 1), *shape) for _ in range(channels)]
    cells = np.concatenate(planes) * oval(*shape)
    return np.asarray(np.clip(cells * (2 * mu * random.uniform(1.2, 2.4)), 0, 1))
