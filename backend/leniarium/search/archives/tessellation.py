"""A centroidal Voronoi tessellation, laid where the descriptors lie."""

import warnings

import numpy as np

from leniarium.search.descriptors.model import Points

_SAMPLES, _ROUNDS = 8, 10  # samples a cell, and rounds of Lloyd's algorithm
_BLUR = 0.3  # of the descriptors' own spread, so that there are empty cells to find


def tessellate(points: Points, cells: int, rng: np.random.Generator) -> Points:
    """(cells, latents) centroids, by k-means over samples drawn around `points`."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from threadpoolctl import threadpool_limits

    count, latents = _SAMPLES * cells, points.shape[1]
    spread = np.cov(points.T, bias=True) + 1e-10 * np.eye(latents)
    with threadpool_limits(1), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        blur = rng.multivariate_normal(np.zeros(latents), spread, count, method="eigh", check_valid="ignore")
        samples = (rng.choice(points, count) + _BLUR * blur).astype(np.float32)
        means = KMeans(cells, init=samples[:cells], n_init=1, max_iter=_ROUNDS).fit(samples)
    return np.asarray(means.cluster_centers_)
