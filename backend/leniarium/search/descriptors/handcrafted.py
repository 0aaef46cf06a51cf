"""Descriptors that are a fixed function of an individual, and learn nothing."""

import math
from collections.abc import Callable, Sequence
from typing import Literal, NoReturn

import numpy as np

from leniarium.errors import InputError
from leniarium.search.descriptors.model import Arrays, Points
from leniarium.search.individual import Individual
from leniarium.search.morphology import MORPHOLOGY, SPAN, morphology_of

Measure = Literal["mass", "volume", "density", "asymmetry", "speed", "size", "complexity"]

_DECADES = 4  # below a full world. An animal covers about a thousandth of one.


def _logarithmic(share: float) -> float:
    return 1 + math.log10(max(share, 10**-_DECADES)) / _DECADES


_STATISTICS: dict[Measure, Callable[[Individual], float]] = {
    "mass": lambda one: _logarithmic(one.statistics.mass),
    "volume": lambda one: _logarithmic(one.statistics.volume),
    "density": lambda one: one.statistics.density,
    "asymmetry": lambda one: math.sqrt(abs(one.statistics.asymmetry)),
    "speed": lambda one: math.hypot(*one.statistics.direction) * one.rule.T / one.rule.R,
}


def measures_of(measures: Sequence[Measure], individuals: Sequence[Individual]) -> Points:
    """(individuals, measures), each clipped to [0, 1]."""
    shapes = np.empty(0) if _STATISTICS.keys() >= set(measures) else morphology_of(individuals) / SPAN
    columns = [
        [_STATISTICS[name](one) for one in individuals]
        if name in _STATISTICS
        else shapes[:, MORPHOLOGY.index(name)]
        for name in measures
    ]
    return np.ascontiguousarray(np.array(columns, np.float32).T.clip(0, 1))


class Handcrafted:
    def __init__(self, function: Callable[[Sequence[Individual]], Points]) -> None:
        self._function = function

    def describe(self, individuals: Sequence[Individual]) -> Points:
        return self._function(individuals)

    def learn(
        self, newcomers: Sequence[Individual], elites: Sequence[Individual], rng: np.random.Generator
    ) -> tuple[Points, None]:
        return self.describe(newcomers), None

    def reconstruct(self, individual: Individual) -> NoReturn:
        raise InputError("this run's descriptor is handcrafted, so it has nothing to reconstruct")

    def state(self) -> Arrays:
        return {}

    def load(self, state: Arrays) -> None:
        """It has no state."""
