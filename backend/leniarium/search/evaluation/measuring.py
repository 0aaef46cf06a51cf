"""The last step of every evaluation: a grown world becomes an individual."""

from typing import NamedTuple

import numpy as np

from leniarium.lenia.pattern import Cells, to_grid
from leniarium.lenia.resampling import trim
from leniarium.observe.centring import centred
from leniarium.observe.forms import Fingerprints
from leniarium.observe.measurements import Behaviour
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
    earlier: tuple[Cells, ...] = ()
    """See `Life.worlds`."""


def individual_of(candidate: Candidate, grown: Grown, fitness: Fitness, seed: int) -> Individual:
    statistics = measure(grown.previous, grown.world)
    category = "animal" if grown.behaviour else classify(grown.previous, grown.world, candidate.rule.R)
    body = to_grid(trim(centred(grown.world, statistics.centre)))
    single = None if grown.fingerprint is None else body
    life = Life(candidate.rule, statistics, grown.behaviour, grown.earlier, single)
    rng = np.random.default_rng([seed, candidate.key])
    return Individual(
        **dict(candidate),
        size=grown.world.shape[-1],
        steps=grown.steps,
        body=body,
        fitness=DEAD if category == "dead" else fitness.score(life, rng),
        category=category,
        statistics=statistics,
        behaviour=grown.behaviour,
        fingerprint=grown.fingerprint,
        rejection=grown.rejection,
    )
