import random
from typing import Literal

import numpy as np
from pydantic import Field

from leniarium.lenia.pattern import to_grid
from leniarium.lenia.resampling import warp
from leniarium.search.genome import Genome
from leniarium.search.individual import Individual
from leniarium.search.part import Part
from leniarium.search.samplers.patches import RADII
from leniarium.search.variation.drift import drift, recount
from leniarium.search.variation.surgery import OPERATIONS, Table, cross, keep, mirror

_DRAWS = [operation for operation, weight in OPERATIONS.items() for _ in range(weight)]
_SAME_RULE, _RECOUNT = 0.1, 0.12  # the chances


class BodyVariation(Part):
    """Start from the parent's grown body, reshape it, and take a small step in the rule."""

    kind: Literal["bodies"] = "bodies"
    fresh: float = Field(0.25, ge=0, le=1, description="The share of each generation that is sampled anew.")
    surgery: bool = Field(True, description="Stretch, cut, mirror, extend, join and cross bodies.")
    rings: int = Field(4, ge=1, le=len(RADII), description="The most rings that a kernel may grow.")

    def vary(self, parent: Individual, mate: Individual, rng: np.random.Generator) -> Genome:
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
