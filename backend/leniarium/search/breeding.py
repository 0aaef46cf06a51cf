"""Make one generation's candidates."""

import random
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from leniarium.search.genome import Genome
from leniarium.search.individual import Individual
from leniarium.search.settings import Settings

Selection = Callable[[int], Sequence[Individual]]

_GLOBAL_RANDOM = threading.Lock()


@contextmanager
def seeded(rng: np.random.Generator) -> Iterator[None]:
    """DEAP draws from Python's global `random`. Seed that from the round's own generator, and put it back."""
    with _GLOBAL_RANDOM:
        state = random.getstate()
        random.seed(int(rng.integers(2**63)))
        try:
            yield
        finally:
            random.setstate(state)


def breed(
    settings: Settings, select: Selection | None, fresh: float, rng: np.random.Generator
) -> Iterator[Genome]:
    """Children of the parents that `select` gives, if there are any, and then a share of `fresh` samples."""
    count = round(settings.population * (1 - fresh)) if select else 0
    parents = select(count) if select and count else []
    for i, parent in enumerate(parents):
        yield _fitted(settings.variation.vary(parent, parents[i - 1], rng), settings.size)
    for _ in range(settings.population - count):
        yield settings.sampler.sample(rng, settings.size)


def _fitted(genome: Genome, size: int) -> Genome:
    """With the middle of its start grid, if the whole is larger than the world."""
    if max(genome.start.shape[1:]) <= size:
        return genome
    top, left = (max(0, (side - size) // 2) for side in genome.start.shape[1:])
    return genome._replace(start=genome.start[:, top : top + size, left : left + size])
