"""The thesis's evaluation: every candidate runs to the end."""

import numpy as np
from numpy.typing import NDArray

from leniarium.lenia.engines.cpu.world import World, start_world
from leniarium.lenia.kernels import is_empty
from leniarium.lenia.pattern import to_cells
from leniarium.lenia.rule import Rule
from leniarium.observe.centring import profiles_of
from leniarium.observe.forms import Fingerprints, fingerprint
from leniarium.observe.traces import Trace, trace
from leniarium.observe.verification import DIED, ONE_BODY
from leniarium.search.evaluation.measuring import Grown
from leniarium.search.individual import Candidate

GLANCE_FRAMES, GLANCE_EVERY = 10, 5


def moments_of(steps: int) -> list[int]:
    """Those of `Life.profiles`."""
    return [min(moment, steps) for moment in (0, 50, 100)]


def is_small(extents: NDArray[np.int64], size: int) -> bool:
    return bool(0 < extents.max() < size / 2)


def glanced(life: Trace, rule: Rule) -> Fingerprints | None:
    return fingerprint(life, rule, GLANCE_EVERY) if life.unity.min() >= ONE_BODY else None


def _glance(world: World, rule: Rule) -> Fingerprints | None:
    """A fingerprint from the next 50 steps, if the world holds one small body."""
    if not is_small(world.record(1, 0).boxes[0, 2:4], world.size):
        return None
    return glanced(trace(world.record(GLANCE_FRAMES, GLANCE_EVERY), rule.R), rule)


def grow(candidate: Candidate, size: int, steps: int) -> Grown | str:
    """What the candidate became. An empty kernel is dead before it starts."""
    if is_empty(candidate.rule):
        return DIED
    world = start_world(candidate.rule, to_cells(candidate.start), size)
    cells, age = {}, 0
    moments = moments_of(steps)
    for moment in sorted({*moments, steps - 1, steps}):
        world.advance(moment - age)
        cells[moment], age = world.cells(), moment
    earlier = tuple(profiles_of(cells[moment]) for moment in moments)
    return Grown(
        steps, cells[steps - 1], cells[steps], fingerprint=_glance(world, candidate.rule), earlier=earlier
    )
