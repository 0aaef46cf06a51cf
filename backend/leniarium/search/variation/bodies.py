import random
from typing import Literal

import numpy as np
from pydantic import Field

from leniarium.lenia.pattern import to_cells, to_grid
from leniarium.lenia.resampling import warp
from leniarium.search.genome import Genome
from leniarium.search.individual import Individual
from leniarium.search.part import Part
from leniarium.search.samplers.patches import MOST_CHANNELS, MOST_KERNELS, RADII
from leniarium.search.variation.drift import drift, recount
from leniarium.search.variation.surgery import OPERATIONS, Table, cross, keep, mirror
from leniarium.search.variation.wiring import Bounds, restructure

HEIR = "heir"
"""The origin of a child of a divider or an emitter."""

_DRAWS = [operation for operation, weight in OPERATIONS.items() for _ in range(weight)]
_SAME_RULE, _RECOUNT, _RESTRUCTURE = 0.05, 0.1, 0.2  # the chances


class BodyVariation(Part):
    """Start from the parent's grown body, reshape it, and take a small step in the rule."""

    kind: Literal["bodies"] = "bodies"
    fresh: float = Field(0.2, ge=0, le=1, description="The share of each generation that is sampled anew.")
    surgery: bool = Field(True, description="Stretch, cut, mirror, extend, join and cross bodies.")
    rings: int = Field(5, ge=1, le=len(RADII), description="The most rings that a kernel may grow.")
    kernels: int = Field(1, ge=1, le=MOST_KERNELS, description="The most kernels that may drive a channel.")
    channels: int = Field(1, ge=1, le=MOST_CHANNELS, description="The most channels that a rule may grow.")

    def vary(self, parent: Individual, mate: Individual, rng: np.random.Generator) -> Genome:
        if parent.behaviour and parent.behaviour.breeds:  # its grown body has already parted
            return Genome(drift(parent.rule), parent.start, HEIR, (parent.key,))
        if max(self.kernels, self.channels) > 1 and random.random() < _RESTRUCTURE:
            bounds = Bounds(self.rings, self.kernels, self.channels)
            rule, cells, origin = restructure(parent.rule, to_cells(parent.body), bounds)
            return Genome(drift(rule), to_grid(cells), origin, (parent.key,))
        operation = random.choice(_DRAWS) if self.surgery else keep
        if operation is cross and not _can_cross(parent, mate):
            operation = mirror
        rule, cells = parent.rule, operation(Table(parent, mate, rng))
        if operation is keep or random.random() > _SAME_RULE:
            rule = drift(rule)
        if len(rule.kernels) == 1 and random.random() < _RECOUNT:
            rule, scale = recount(rule, self.rings)
            cells = warp(cells, scale * np.eye(2))
        parents = (parent.key, mate.key) if operation is cross else (parent.key,)
        return Genome(rule, to_grid(cells), "drift" if operation is keep else operation.__name__, parents)


def _can_cross(parent: Individual, mate: Individual) -> bool:
    """The mate is rescaled to the parent's R, so the two must not be far apart."""
    return (
        mate.key != parent.key
        and len(mate.body) == len(parent.body)
        and 1 / 3 < mate.rule.R / parent.rule.R < 3
    )
