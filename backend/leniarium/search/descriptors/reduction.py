"""AURORA's dimensionality reduction: fitted to the whole archive at each rebuild, and frozen in between."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from leniarium.lenia.pattern import to_cells
from leniarium.observe.forms import FINGERPRINT_SIZE, as_picture
from leniarium.search.descriptors.model import Points
from leniarium.search.individual import Individual, fingerprints_of

Reading = Literal["pictures", "fingerprints"]
Rows = NDArray[np.float32]
"""What a descriptor reads of individuals, a row each."""

_PIXELS, _VIEW = 32, 6  # along a picture's side, and the width that it shows, in R


def _picture(individual: Individual) -> Rows:
    """The middle of its body."""
    image, half = Image.fromarray(to_cells(individual.body).mean(axis=0)), _VIEW * individual.rule.R / 2
    x, y = image.width / 2, image.height / 2
    view = image.crop((x - half, y - half, x + half, y + half))
    return np.asarray(view.resize((_PIXELS, _PIXELS), Image.Resampling.BOX)).ravel()


def inputs_of(reads: Reading) -> int:
    return _PIXELS**2 if reads == "pictures" else FINGERPRINT_SIZE


class Reduction(ABC):
    _reads: Reading

    @abstractmethod
    def _fit(self, rows: Rows, rng: np.random.Generator) -> float:
        """Gives the squared error of a reconstruction, averaged over individuals."""

    @abstractmethod
    def _encode(self, rows: Rows) -> Points: ...

    @abstractmethod
    def _decode(self, points: Points) -> Rows: ...

    def fit(self, individuals: Sequence[Individual], rng: np.random.Generator) -> float:
        return self._fit(self._rows(individuals), rng)

    def describe(self, individuals: Sequence[Individual]) -> Points:
        return self._encode(self._rows(individuals))

    def learn(
        self, newcomers: Sequence[Individual], elites: Sequence[Individual], rng: np.random.Generator
    ) -> tuple[Points, float | None]:
        """Until there is an archive, it is fitted to each generation."""
        loss = self.fit(newcomers, rng) if newcomers and not elites else None
        return self.describe(newcomers), loss

    def reconstruct(self, individual: Individual) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        rows = self._rows([individual])
        return self._shown(rows[0]), self._shown(self._decode(self._encode(rows))[0])

    def _rows(self, individuals: Sequence[Individual]) -> Rows:
        if self._reads == "fingerprints":
            return fingerprints_of(individuals)
        return np.array([_picture(one) for one in individuals], np.float32).reshape(-1, _PIXELS**2)

    def _shown(self, row: Rows) -> NDArray[np.float32]:
        return as_picture(row) if self._reads == "fingerprints" else row.reshape(_PIXELS, _PIXELS).clip(0, 1)
