"""The space in which Lehman and Stanley's set-ups tell bodies apart: size, mass and complexity."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from leniarium.lenia.pattern import to_cells
from leniarium.observe.moments import moments
from leniarium.search.individual import Individual

MORPHOLOGY = ("size", "mass", "complexity")
SPAN = 3.0
"""Each dimension runs from 0 to this."""

_LEAST, _MOST = np.array([0.35, 0.3, 1]), np.array([2.8, 9.6, 8])
"""Radius of gyration in R, mass in R², and lobes. About nine in ten of Chan's animals lie within each."""
_LEVELS = (0.5, 0.6, 0.7, 0.8, 0.9)  # of the body's peak
_BLUR = 1 / 12  # in R


def morphology_of(individuals: Sequence[Individual]) -> NDArray[np.float32]:
    """(n, 3), each on a fixed logarithmic scale and clipped to [0, 3]. Turning and rescaling keep it."""
    measures = np.array([_measure(one) for one in individuals]).reshape(-1, len(MORPHOLOGY))
    shares = np.log(measures.clip(_LEAST, _MOST) / _LEAST) / np.log(_MOST / _LEAST)
    return np.asarray(SPAN * shares, np.float32)


def _measure(individual: Individual) -> tuple[float, float, float]:
    """Lobes are the islands of the blurred body above a level. The mean over several levels is steadier."""
    from scipy import ndimage

    plane, R = to_cells(individual.body).max(axis=0), individual.rule.R
    mass, _, _, radius, _ = moments(plane)
    blurred = ndimage.gaussian_filter(plane, _BLUR * R, mode="constant")
    peak, touching = blurred.max(), np.ones((3, 3), bool)
    lobes = sum(ndimage.label(blurred > level * peak, touching)[1] for level in _LEVELS) / len(_LEVELS)
    return radius / R, mass / R**2, lobes
