"""The statistics (§2.2.2) and the three classes (§3.3.4) of the thesis."""

from collections.abc import Iterable

import numpy as np

from leniarium.lenia.pattern import Cells
from leniarium.observe.bodies import ACTIVE, find_bodies
from leniarium.observe.centring import Profiles, circular_mean, profiles_of
from leniarium.observe.measurements import Category, Statistics

FLAT = 0.5 / 255  # cells this close are equal, as far as 8 bits can tell

Pair = tuple[float, float]


def offset(to: float | np.ndarray, origin: float | np.ndarray, size: int) -> np.ndarray:
    """The shortest way around the torus."""
    return np.asarray((to - origin + size / 2) % size - size / 2)


def motion_of(before: Profiles, now: Profiles) -> tuple[Pair, Pair]:
    """The centre (x, y), and its last step."""
    (x, y), (x0, y0), size = map(circular_mean, now), map(circular_mean, before), now.shape[1]
    return (x, y), (float(offset(x, x0, size)), float(offset(y, y0, size)))


def statistics_of(mass: float, volume: float, lean: float, centre: Pair, direction: Pair) -> Statistics:
    """`lean` is the mean cell, with those left of the direction of travel counted against it."""
    return Statistics(
        mass=mass,
        volume=volume,
        density=mass / volume if volume else 0,
        centre=centre,
        direction=direction,
        asymmetry=lean / mass if mass else 0,
    )


def measure(previous: Cells, world: Cells) -> Statistics:
    """The statistics of `world`, which is one step after `previous`."""
    plane = world.mean(axis=0) if len(world) > 1 else world[0]
    size = len(plane)
    mass, volume = float(plane.mean()), np.count_nonzero(world >= ACTIVE) / world.size
    (x, y), (dx, dy) = motion_of(profiles_of(previous), profiles_of(world))
    axis = np.arange(size, dtype=np.float32)
    side = np.sign(dx * offset(axis, y, size)[:, None] - dy * offset(axis, x, size))
    return statistics_of(mass, volume, float((plane * side).mean()), (x, y), (dx, dy))


def category_of(planes: Iterable[Cells], R: float) -> Category:
    """Of worlds in a row that are not dead, given each cell's fullest channel."""
    return "animal" if all(find_bodies(plane, float(R), True)[1] for plane in planes) else "non-animal"


def classify(previous: Cells, world: Cells, R: float) -> Category:
    """Dead if all cells are equal; an animal if two worlds in a row hold a finite body."""
    if all(np.ptp(plane) < FLAT for plane in world):
        return "dead"
    return category_of((cells.max(axis=0) for cells in (world, previous)), R)
