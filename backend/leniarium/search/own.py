"""A user's own fitness or descriptor, as plain functions of an individual."""

import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from leniarium.errors import InputError
from leniarium.limits import MAX_DIMENSIONS, MAX_MEASURE
from leniarium.search.descriptors.model import Points
from leniarium.search.individual import Individual


@dataclass(frozen=True)
class Own:
    """Each replaces that part of the settings. They run in `tell`, so no other process needs them."""

    fitness: Callable[[Individual], float] | None = None
    """Higher is better. It is not asked about the dead."""
    descriptor: Callable[[Individual], ArrayLike] | None = None
    """As many numbers for each individual."""
    bounds: Sequence[tuple[float, float]] | None = None
    """The lowest and highest of each of those numbers. Without them, the archive follows what it has seen."""

    def __post_init__(self) -> None:
        for name, function in self.functions.items():
            if not callable(function):
                raise InputError(f"your {name} must be a function of an individual, got {function!r:.80}")
        if self.bounds is not None:
            pairs = _numbers(self.bounds, "bounds")
            if not self.descriptor:
                raise InputError("bounds belong to a descriptor of your own, and none was given")
            if pairs.shape[1:] != (2,) or not (pairs[:, 0] < pairs[:, 1]).all():
                raise InputError(f"bounds are (low, high) pairs with low < high, got {self.bounds!r:.80}")

    @property
    def functions(self) -> dict[str, Callable[[Individual], Any]]:
        both = {"fitness": self.fitness, "descriptor": self.descriptor}
        return {name: function for name, function in both.items() if function is not None}

    def scored(self, individual: Individual) -> Individual:
        if self.fitness is None or individual.category == "dead":
            return individual
        score = _numbers(self.fitness(individual), f"fitness of individual {individual.key}")
        if score.ndim:
            raise InputError(f"your fitness must be one number, got an array of shape {score.shape}")
        return individual.model_copy(update={"fitness": float(score)})

    def describe(self, individuals: Sequence[Individual]) -> Points:
        assert self.descriptor
        rows = [
            np.atleast_1d(_numbers(self.descriptor(one), f"descriptor of individual {one.key}"))
            for one in individuals
        ]
        shapes = sorted(
            {row.shape for row in rows} | ({(len(self.bounds),)} if self.bounds is not None else set())
        )
        if len(shapes) > 1 or any(len(shape) > 1 or not 0 < shape[0] <= MAX_DIMENSIONS for shape in shapes):
            raise InputError(
                f"your descriptor must give 1 to {MAX_DIMENSIONS} numbers, as many each time, and as many as "
                f"there are bounds; got shapes {shapes[:4]}"
            )
        return np.array(rows, np.float32)


def _numbers(value: Any, name: str) -> NDArray[np.float64]:
    try:
        numbers = np.asarray(value).astype(np.float64, casting="same_kind")
    except (TypeError, ValueError):
        numbers = np.array(np.nan)
    if not (np.abs(numbers) < MAX_MEASURE).all():
        raise InputError(f"your {name} must be numbers within ±{MAX_MEASURE:g}, got {reprlib.repr(value)}")
    return numbers
