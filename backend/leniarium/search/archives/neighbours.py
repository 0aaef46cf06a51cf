"""Each point's nearest others."""

import numpy as np
from numpy.typing import NDArray

from leniarium.search.descriptors.model import Points


def neighbours_of(points: Points, count: int, k: int) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """For each of the first `count` points: the distances to its k nearest others, and their rows.

    k is cut to how many others there are.
    """
    from scipy.spatial import KDTree

    k = min(k, len(points) - 1)
    distances, rows = KDTree(points).query(points[:count], list(range(1, k + 2)))
    # Among equal points, the one asked about need not come first, or at all.
    others = np.argsort(rows == np.arange(count)[:, None], axis=1, kind="stable")[:, :k]
    return np.take_along_axis(distances, others, 1), np.take_along_axis(rows, others, 1)
