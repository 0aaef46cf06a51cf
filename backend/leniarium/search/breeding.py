"""Make one generation's candidates."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from leniarium.search.genome import Genome
from leniarium.search.individual import Individual
from leniarium.search.settings import Settings

Selection = Callable[[int], Sequence[Individual]]


@contextmanager
def seeded(rng: np.random.Generator) -> Iterator[None]:
    """DEAP draws from Python's global `random`. Seed that from the round's own generator, and put it back."""
    state = random.getstate()
    random.seed(int(rng.integers(2**63)))
    try:
        yield
    finally:
        random.setstate(state)


def breed(
    settings: Settings, select: Selection | None, fresh: float, rng: np.random.Generator
) -> list[Genome]:
    """Children of the parents that `select` gives, if there are any, and then a share of `fresh` samples."""
    count = round(settings.population * (1 - fresh)) if select else 0
    parents = select(count) if select and count else []
    children = [settings.variation.vary(parent, parents[i - 1], rng) for i, parent in enumerate(parents)]
    return children + [
        settings.sampler.sample(rng, settings.size) for _ in range(settings.population - count)
    ]
