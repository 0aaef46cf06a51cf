import math
from itertools import pairwise
from typing import Literal

import numpy as np
from pydantic import Field

from leniarium.observe.centring import Profiles
from leniarium.search.fitness.life import Life
from leniarium.search.part import Part


def _plain_centre(profiles: Profiles) -> tuple[float, ...]:
    """Equation 3.1. It is wrong for a pattern that crosses an edge, and is kept so that results compare."""
    return tuple(float((p * np.arange(len(p))).sum() / (p.sum() or 1)) for p in profiles)


class MovementFitness(Part):
    """The thesis's score for steady movement, from the mass centre at steps 0, 50 and 100 (Table 3.1)."""

    kind: Literal["movement"] = "movement"
    still: float = Field(
        1.0, ge=0, le=1000, description="Nearly still: both strides are under this many cells."
    )
    steady: float = Field(
        0.1, ge=0, le=1, description="Steady: the strides differ by under this share of the longer."
    )

    def score(self, life: Life, rng: np.random.Generator) -> float:
        shorter, longer = sorted(math.dist(a, b) for a, b in pairwise(map(_plain_centre, life.profiles)))
        if longer < self.still:
            return rng.uniform(0, 25)
        return 90.0 if longer - shorter < self.steady * longer else rng.uniform(0, 100)
