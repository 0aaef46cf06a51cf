"""A flat map of an archive's descriptors, on which elites hold still."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

SETTLED = 32
"""A projection fitted to fewer elites than this is fitted again once the archive has doubled."""


@dataclass(frozen=True)
class Layout:
    """A linear projection, and where it last put each elite."""

    number: int
    """Rises whenever the projection changes."""
    epoch: int
    """Names the descriptor that it was fitted to."""
    fitted_to: int
    mean: NDArray[np.float64]
    axes: NDArray[np.float64]
    """(dimensions, 2)."""
    ids: NDArray[np.int64]
    points: NDArray[np.float64]
    """(elites, 2)."""


def lay_out(
    ids: NDArray[np.int64], descriptors: NDArray[np.float32], epoch: int, old: Layout | None
) -> Layout:
    """Place the elites. The projection stays as it was until `epoch` changes. `ids` must not be empty."""
    vectors = np.pad(descriptors.astype(np.float64), ((0, 0), (0, max(0, 2 - descriptors.shape[1]))))
    if old is not None and _still_fits(old, vectors, epoch):
        return Layout(
            old.number, epoch, old.fitted_to, old.mean, old.axes, ids, (vectors - old.mean) @ old.axes
        )
    mean = vectors.mean(axis=0)
    vectors -= mean
    axes = _axes(ids, vectors, old)
    spread = np.sqrt(np.square(vectors @ axes).sum(axis=1).mean())
    axes /= spread if spread > 1e-12 else 1.0
    return Layout(old.number + 1 if old else 1, epoch, len(ids), mean, axes, ids, vectors @ axes)


def _still_fits(old: Layout, vectors: NDArray[np.float64], epoch: int) -> bool:
    outgrown = old.fitted_to < SETTLED and len(vectors) >= 2 * old.fitted_to
    return old.epoch == epoch and len(old.mean) == vectors.shape[1] and not outgrown


def _axes(ids: NDArray[np.int64], vectors: NDArray[np.float64], old: Layout | None) -> NDArray[np.float64]:
    """Two orthonormal directions: the principal ones at first, later those that move the elites least."""
    if old is not None:
        _, now, before = np.intersect1d(ids, old.ids, return_indices=True)
        if len(now) >= 3:
            # Orthogonal Procrustes. The two leading components would not do: a VAE's axes have nearly equal
            # variance, so their plane would jump at every rebuild.
            targets = old.points[before] - old.points[before].mean(axis=0)
            left, strengths, right = np.linalg.svd(vectors[now].T @ targets, full_matrices=False)
            if strengths[1] > 1e-6 * strengths[0]:
                return np.asarray(left @ right)
    _, directions = np.linalg.eigh(vectors.T @ vectors)
    return directions[:, :-3:-1].copy()
