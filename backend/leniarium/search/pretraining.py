"""Chan's animals in the four placements of §3.2.1 of the thesis, as batches of pictures."""

import math

import numpy as np
from numpy.typing import NDArray

from leniarium.lenia.catalogue import load_catalogue
from leniarium.lenia.pattern import place
from leniarium.lenia.resampling import warp

_PLACEMENTS, _BATCH = 4, 100


class Lessons:
    def __init__(self, size: int, epochs: int, seed: int) -> None:
        self._size, self._seed = size, seed
        self._animals = [pattern.cells.mean(axis=0, keepdims=True) for pattern in load_catalogue()]
        self._batches = math.ceil(_PLACEMENTS * len(self._animals) / _BATCH)
        self.count = epochs * self._batches

    def batch(self, number: int) -> NDArray[np.float32]:
        epoch, batch = divmod(number, self._batches)
        order = np.random.default_rng([self._seed, epoch]).permutation(_PLACEMENTS * len(self._animals))
        return np.stack([self._picture(*divmod(i, _PLACEMENTS)) for i in order[batch :: self._batches]])

    def _picture(self, animal: int, placement: int) -> NDArray[np.float32]:
        """Centred, centred and transposed, upper left, or transposed and upper right."""
        cells = self._animals[animal]
        if max(cells.shape) > self._size:
            cells = warp(cells, np.eye(2) * (self._size - 3) / (max(cells.shape) + 1))
        cells = cells.transpose(0, 2, 1) if placement % 2 else cells
        if placement < 2:
            return np.asarray(place(cells, self._size)[0])
        below, beside = self._size - cells.shape[1], self._size - cells.shape[2]
        return np.pad(cells[0], ((0, below), (beside, 0) if placement % 2 else (0, beside)))
