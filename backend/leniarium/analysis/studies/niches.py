"""The space in which all methods are compared, and Lehman and Stanley's measures of it (their section 5)."""

import math
from collections.abc import Iterable
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray

from leniarium.search.morphology import MORPHOLOGY, SPAN

BINS = 10
"""Along each dimension of morphology."""
SHAPE = (BINS,) * len(MORPHOLOGY)
NICHES = math.prod(SHAPE)
CENTRES = (np.array(list(product(range(BINS), repeat=len(MORPHOLOGY)))) + 0.5) * SPAN / BINS

Niches = NDArray[np.float64]
"""A score for each niche, in the order of `CENTRES`. NaN where it is empty."""


def best_by_niche(morphology: NDArray[np.float32], scores: ArrayLike) -> Niches:
    bins = (morphology * (BINS / SPAN)).astype(np.int64).clip(0, BINS - 1)
    best = np.full(NICHES, np.nan)
    np.fmax.at(best, np.ravel_multi_index(tuple(bins.T), SHAPE), np.asarray(scores, np.float64))
    return best


def capacity_of(runs: Iterable[Niches]) -> Niches:
    """The best that any run reached in each niche."""
    return np.asarray(np.fmax.reduce([np.full(NICHES, np.nan), *runs]))


def sparsity(morphology: NDArray[np.float32]) -> float:
    """The mean distance from a niche's centre to the nearest individual. With none, the space's diagonal."""
    from scipy.spatial import KDTree

    if not len(morphology):
        return SPAN * math.sqrt(len(MORPHOLOGY))
    return float(KDTree(morphology).query(CENTRES)[0].mean())


def exploitation(best: Niches, capacity: Niches) -> float | None:
    """The mean of log(1 + best) / log(1 + capacity) over the niches with a capacity. An empty one counts 0.

    Without the 1, a score below 1 would have a negative logarithm, and a worse run could get a larger ratio.
    """
    fertile = capacity > 0
    if not fertile.any():
        return None
    return float((np.log1p(np.fmax(best[fertile], 0)) / np.log1p(capacity[fertile])).mean())
