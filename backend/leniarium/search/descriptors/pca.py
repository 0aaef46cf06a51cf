"""Principal components."""

import numpy as np
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from leniarium.search.descriptors.model import Arrays, Points
from leniarium.search.descriptors.reduction import Reading, Reduction, Rows, inputs_of


class PcaModel(Reduction):
    """Products are taken by `einsum`, since those of BLAS depend on how many threads share them."""

    def __init__(self, reads: Reading, latents: int) -> None:
        self._reads = reads
        self._mean = np.zeros(inputs_of(reads), np.float32)
        self._axes = np.zeros((latents, inputs_of(reads)), np.float32)

    def _fit(self, rows: Rows, rng: np.random.Generator) -> float:
        self._mean, latents = rows.mean(axis=0), len(self._axes)
        with threadpool_limits(1):
            axes = randomized_svd(
                rows - self._mean, latents, power_iteration_normalizer="QR", random_state=0
            )[2]
        self._axes = np.pad(axes, ((0, latents - len(axes)), (0, 0)))  # few individuals span few axes
        self._axes = np.ascontiguousarray(self._axes)
        return float(np.square(self._decode(self._encode(rows)) - rows).sum(axis=1).mean())

    def _encode(self, rows: Rows) -> Points:
        return np.asarray(np.einsum("nf,lf->nl", rows - self._mean, self._axes))

    def _decode(self, points: Points) -> Rows:
        return np.asarray(np.einsum("nl,lf->nf", points, self._axes) + self._mean)

    def state(self) -> Arrays:
        return {"mean": self._mean, "axes": self._axes}

    def load(self, state: Arrays) -> None:
        self._mean, self._axes = state["mean"], state["axes"]
