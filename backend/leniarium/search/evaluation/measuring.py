"""The last step of every evaluation: a grown world becomes an individual."""

from typing import NamedTuple

import numpy as np

from leniarium.lenia.pattern import Cells, Grid, to_grid
from leniarium.lenia.resampling import trim
from leniarium.observe.centring import Profiles, centred
from leniarium.observe.forms import Fingerprints
from leniarium.observe.measurements import Behaviour, Category, Statistics
from leniarium.observe.statistics import classify, measure
from leniarium.search.fitness import Fitness
from leniarium.search.fitness.life import DEAD, Life
from leniarium.search.individual import Candidate, Individual


class Grown(NamedTuple):
    steps: int
    previous: Cells
    world: Cells
    """After `steps` steps, one more than `previous`."""
    behaviour: Behaviour | None = None
    fingerprint: Fingerprints | None = None
    rejection: str | None = None
    earlier: tuple[Profiles, ...] = ()
    """See `Life.profiles`."""


class Measured(NamedTuple):
    """A `Grown` whose worlds have been measured, and so need not leave a device."""

    size: int
    steps: int
    statistics: Statistics
    category: Category
    body: Grid
    behaviour: Behaviour | None = None
    fingerprint: Fingerprints | None = None
    rejection: str | None = None
    earlier: tuple[Profiles, ...] = ()


def measured(grown: Grown, R: float) -> Measured:
    steps, previous, world = grown[:3]
    statistics = measure(previous, world)
    category = "animal" if grown.behaviour else classify(previous, world, R)
    body = to_grid(trim(centred(world, statistics.centre)))
    return Measured(world.shape[-1], steps, statistics, category, body, *grown[3:])


def individual_of(candidate: Candidate, grown: Grown | Measured, fitness: Fitness, seed: int) -> Individual:
    found = measured(grown, candidate.rule.R) if isinstance(grown, Grown) else grown
    single = None if found.fingerprint is None else found.body
    life = Life(candidate.rule, found.statistics, found.behaviour, found.earlier, single)
    rng = np.random.default_rng([seed, candidate.key])
    return Individual(
        **dict(candidate),
        size=found.size,
        steps=found.steps,
        body=found.body,
        fitness=DEAD if found.category == "dead" else fitness.score(life, rng),
        category=found.category,
        statistics=found.statistics,
        behaviour=found.behaviour,
        fingerprint=found.fingerprint,
        rejection=found.rejection,
    )
