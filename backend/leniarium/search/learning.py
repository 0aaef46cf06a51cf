"""A search's descriptor, and all its training."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from leniarium.errors import InputError
from leniarium.lenia.pattern import check_fit, to_cells
from leniarium.search.descriptors import DivergedError, Model, PictureVae
from leniarium.search.descriptors.handcrafted import Handcrafted
from leniarium.search.descriptors.model import Points
from leniarium.search.descriptors.reduction import Reduction
from leniarium.search.individual import Individual
from leniarium.search.own import Own
from leniarium.search.pretraining import Lessons
from leniarium.search.settings import Settings, Warmup
from leniarium.search.weights import read_weights


class Learner:
    """Whatever it gives is finite."""

    def __init__(self, settings: Settings, seed: int, device: str, own: Own) -> None:
        self._settings, self._seed, self._is_own = settings, seed, own.descriptor is not None
        if self._is_own and settings.warmup != Warmup():
            raise InputError(
                "your own descriptor learns nothing, so set warmup.generations and catalogue_epochs to 0"
            )
        descriptor = settings.descriptor
        self.model: Model = (
            Handcrafted(own.describe) if self._is_own else descriptor.build(settings.size, seed, device)
        )
        bounds = own.bounds if self._is_own else descriptor.bounds
        self.bounds: Points | None = None if bounds is None else np.array(bounds, np.float32).T.copy()
        """The lowest and the highest descriptor, where they are known."""

    def start_from(self, weights: bytes) -> None:
        if self._is_own:
            raise InputError("your own descriptor has no weights to start from")
        try:
            self.model.load(read_weights(self._settings, weights))
        except RuntimeError:
            raise InputError("the weights do not fit this release's network") from None

    @cached_property
    def lessons(self) -> Lessons:
        return Lessons(self._settings.size, self._settings.warmup.catalogue_epochs, self._seed)

    def pretrain(self, lesson: int, rng: np.random.Generator) -> float:
        loss: float = self.model.train(self.lessons.batch(lesson), rng)[1]  # type: ignore[attr-defined]
        _check_finite(loss)
        return loss

    def learn(
        self, newcomers: Sequence[Individual], elites: Sequence[Individual], rng: np.random.Generator
    ) -> tuple[Points, float | None]:
        points, loss = self.model.learn(newcomers, elites, rng)
        _check_finite(points, loss or 0)
        return points, loss

    def refit(self, elites: Sequence[Individual], rng: np.random.Generator) -> float | None:
        """Before a rebuild. Gives the loss, if this is when the descriptor trains."""
        loss = self.model.fit(elites, rng) if isinstance(self.model, Reduction) else None
        _check_finite(loss or 0)
        return loss

    def describe(self, individuals: Sequence[Individual]) -> Points:
        points = self.model.describe(individuals)
        _check_finite(points)
        return points

    def can_describe(self, individual: Individual) -> bool:
        reads_fingerprints = not self._is_own and self._settings.descriptor.reads == "fingerprints"
        return individual.fingerprint is not None or not reads_fingerprints

    def reconstruct(self, individual: Individual) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        if isinstance(self._settings.descriptor, PictureVae):
            check_fit(to_cells(individual.body), self._settings.size)
        if not self.can_describe(individual):
            raise InputError(
                "this run's descriptor reads fingerprints, and only a single lasting body has one"
            )
        return self.model.reconstruct(individual)


def _check_finite(*numbers: Points | float) -> None:
    if not all((np.abs(number) < 1e15).all() for number in numbers):
        raise DivergedError(
            "the descriptor's network diverged: its loss or descriptors are not finite; "
            "try a lower descriptor.rate"
        )
