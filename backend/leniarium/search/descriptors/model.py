"""What a search asks of its descriptor."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from leniarium.search.individual import Individual

Points = NDArray[np.float32]
"""Descriptors, a row each."""

Arrays = dict[str, NDArray[Any]]


class DivergedError(ArithmeticError):
    """Training gave a number that is not finite."""


class Model(Protocol):
    def describe(self, individuals: Sequence[Individual]) -> Points: ...

    def learn(
        self, newcomers: Sequence[Individual], elites: Sequence[Individual], rng: np.random.Generator
    ) -> tuple[Points, float | None]:
        """Train for one generation. Gives the newcomers' descriptors, and the loss if there was one."""

    def reconstruct(self, individual: Individual) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """What it sees of an individual, and what it recalls from the descriptor alone, as pictures."""

    def state(self) -> Arrays: ...

    def load(self, state: Arrays) -> None: ...
