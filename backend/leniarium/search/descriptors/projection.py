"""A fixed random projection of fingerprints."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from leniarium.observe.forms import FINGERPRINT_SIZE, as_picture
from leniarium.search.descriptors.model import Arrays, Points
from leniarium.search.individual import Individual, fingerprints_of


class ProjectionModel:
    def __init__(self, latents: int, seed: int) -> None:
        directions = np.random.default_rng(seed).standard_normal((FINGERPRINT_SIZE, latents), np.float32)
        self._basis = np.linalg.qr(directions).Q

    def describe(self, individuals: Sequence[Individual]) -> Points:
        return np.asarray(np.einsum("nf,fl->nl", fingerprints_of(individuals), self._basis))

    def learn(
        self, newcomers: Sequence[Individual], elites: Sequence[Individual], rng: np.random.Generator
    ) -> tuple[Points, None]:
        return self.describe(newcomers), None

    def reconstruct(self, individual: Individual) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return as_picture(fingerprints_of([individual])[0]), as_picture(
            self._basis @ self.describe([individual])[0]
        )

    def state(self) -> Arrays:
        return {"basis": self._basis}

    def load(self, state: Arrays) -> None:
        self._basis = state["basis"]
