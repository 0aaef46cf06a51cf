"""Follow a grown body further. It is the same whichever evaluation grew the body."""

import math
from typing import NamedTuple

import numpy as np

from leniarium.lenia.pattern import Pattern, to_cells
from leniarium.observe.traces import trace
from leniarium.observe.verification import ONE_BODY, end_of, roomy_world
from leniarium.search.fitness.life import Life

FRAMES = 5


class Journey(NamedTuple):
    distance: float = 0
    """The straight line from its first centre to its last, in R. The world's edge does not cut it."""
    mass_change: float = 0
    """The most that its mass left the first, as a share of that."""


def follow(life: Life, steps: int) -> Journey:
    """What is not a single body, or does not stay one, goes nowhere. `steps` is a multiple of FRAMES."""
    if life.body is None or (life.behaviour and life.behaviour.breeds):  # a breeder's body has just parted
        return Journey()
    rule = life.rule
    world = roomy_world(Pattern(rule, to_cells(life.body)))
    start, rest = world.record(1, 0), world.record(FRAMES, steps // FRAMES)
    if end_of(world):
        return Journey()
    first, later = trace(start, rule.R), trace(rest, rule.R)
    if later.unity.min() < ONE_BODY or not first.mass[0]:
        return Journey()
    distance = math.dist(first.centre[0], later.centre[-1]) / rule.R
    return Journey(distance, float(np.abs(later.mass / first.mass[0] - 1).max()))
