"""The statistics (§2.2.2) and the three classes (§3.3.4) of the thesis."""

import numpy as np

from leniarium.lenia.pattern import Cells
from leniarium.observe.bodies import ACTIVE, find_bodies
from leniarium.observe.centring import centre_of
from leniarium.observe.measurements import Category, Statistics

_FLAT = 0.5 / 255  # cells this close are equal, as far as 8 bits can tell


def _offset(to: float | np.ndarray, origin: float, size: int) -> np.ndarray:
    """The shortest way around the torus."""
    return np.asarray((to - origin + size / 2) % size - size / 2)


def measure(previous: Cells, world: Cells) -> Statistics:
    """The statistics of `world`, which is one step after `previous`."""
    plane = world.mean(axis=0) if len(world) > 1 else world[0]
    size = len(plane)
    mass, volume = float(plane.mean()), np.count_nonzero(world >= ACTIVE) / world.size
    (x, y), (x0, y0) = centre_of(world), centre_of(previous)
    dx, dy = float(_offset(x, x0, size)), float(_offset(y, y0, size))
    axis = np.arange(size, dtype=np.float32)
    side = np.sign(dx * _offset(axis, y, size)[:, None] - dy * _offset(axis, x, size))
    return Statistics(
        mass=mass,
        volume=volume,
        density=mass / volume if volume else 0,
        centre=(x, y),
        direction=(dx, dy),
        asymmetry=float((plane * side).mean()) / mass if mass else 0,
    )


def classify(previous: Cells, world: Cells, R: float) -> Category:
    """Dead if all cells are equal; an animal if two worlds in a row hold a finite body."""
    if all(np.ptp(plane) < _FLAT for plane in world):
        return "dead"
    finite = all(find_bodies(cells.max(axis=0), float(R), True)[1] for cells in (world, previous))
    return "animal" if finite else "non-animal"
