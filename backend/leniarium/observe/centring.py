"""The centre of a world that wraps."""

import numpy as np
from numpy.typing import NDArray

from leniarium.lenia.pattern import Cells
from leniarium.lenia.resampling import trim

Profiles = NDArray[np.float32]
"""(2, size): the mass in each column of a world, and in each row."""


def profiles_of(world: Cells) -> Profiles:
    return np.array([world.sum(axis=(0, 1)), world.sum(axis=(0, 2))])


def circular_mean(profile: NDArray[np.float32]) -> float:
    size = len(profile)
    phase = np.angle((profile * np.exp(2j * np.pi / size * np.arange(size))).sum())
    return float(phase / (2 * np.pi) * size % size)


def centre_of(world: Cells) -> tuple[float, float]:
    """The circular mean (x, y) of the mass. It means nothing for a texture that fills the world."""
    return circular_mean(world.sum(axis=(0, 1))), circular_mean(world.sum(axis=(0, 2)))


def centred(world: Cells, centre: tuple[float, float] | None = None) -> Cells:
    """The world rolled so that its centre lies in the middle."""
    x, y = centre or centre_of(world)
    _, height, width = world.shape
    return np.roll(world, (height // 2 - round(y), width // 2 - round(x)), axis=(1, 2))


def body_of(world: Cells) -> Cells:
    """The world, centred and cropped."""
    return trim(centred(world))
