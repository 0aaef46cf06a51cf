"""Bodies: sets of active cells that are connected within R (§3.3.4 of the thesis)."""

import math
from typing import Any

import numpy as np

from leniarium.lenia.compilation import compiled, inner

ACTIVE = 0.1
"""A cell is active from this value up."""

_LAP = 1 << 20  # a winding is laps down × _LAP + laps across


@inner
def _root(parents: Any, windings: Any, run: int) -> tuple[int, int]:
    """A run's root, and how it winds around the torus relative to that."""
    winding = 0
    while parents[run] != run:
        parent = parents[run]
        windings[run] += windings[parent]
        parents[run] = parents[parent]
        winding += windings[run]
        run = parents[run]
    return run, winding


@compiled
def find_bodies(plane: Any, R: float, wraps: bool) -> tuple[float, int]:
    """The largest body's share of the active mass, and how many bodies do not loop around the torus.

    Runs of active cells are joined row by row, the nearest rows first.
    """
    height, width = plane.shape
    capacity = height * (width // 2 + 1)
    firsts, lasts = np.empty(capacity, np.int64), np.empty(capacity, np.int64)
    masses, starts, count = np.empty(capacity), np.zeros(height + 1, np.int64), 0
    for y in range(height):
        for x in range(width):
            if plane[y, x] >= ACTIVE:
                if x == 0 or plane[y, x - 1] < ACTIVE:
                    firsts[count], masses[count] = x, 0
                    count += 1
                lasts[count - 1] = x
                masses[count - 1] += plane[y, x]
        starts[y + 1] = count
    if not count:
        return 0.0, 0

    parents, windings, endless = np.arange(count), np.zeros(count, np.int64), np.zeros(count, np.bool_)
    total, bodies, finite = masses[:count].sum(), count, count
    for dy in range(int(R) + 1):
        span = int(math.sqrt(R * R - dy * dy))
        for y in range(height if wraps else height - dy):
            laps, other = divmod(y + dy, height)
            for lap in range(-wraps, wraps + 1):
                near, shift = starts[other], lap * width
                for a in range(starts[y], starts[y + 1]):
                    while near < starts[other + 1] and lasts[near] + shift < firsts[a] - span:
                        near += 1
                    for b in range(near, starts[other + 1]):
                        if firsts[b] + shift > lasts[a] + span:
                            break
                        (i, from_a), (j, from_b) = _root(parents, windings, a), _root(parents, windings, b)
                        winding = from_a + laps * _LAP + lap - from_b
                        if i != j:
                            parents[j], windings[j] = i, winding
                            masses[i] += masses[j]
                            bodies, finite = bodies - 1, finite - (not (endless[i] and endless[j]))
                            endless[i] |= endless[j]
                        elif winding and not endless[i]:
                            endless[i], finite = True, finite - 1
        if bodies == 1 and not (wraps and finite):
            break
    return masses[:count].max() / total, finite
