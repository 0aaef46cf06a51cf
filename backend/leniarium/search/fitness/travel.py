import math
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from leniarium.limits import MAX_SEARCH_STEPS
from leniarium.search.fitness.journey import FRAMES, follow
from leniarium.search.fitness.life import Life
from leniarium.search.part import Part

Steps = Annotated[
    int,
    Field(
        ge=FRAMES,
        le=MAX_SEARCH_STEPS,
        multiple_of=FRAMES,
        description=f"How long the grown body is followed: a multiple of {FRAMES} steps.",
    ),
]


class DistanceFitness(Part):
    """How far a single grown body travels, in R, as in Lehman and Stanley. Anything else scores 0."""

    kind: Literal["distance"] = "distance"
    steps: Steps = 100

    def score(self, life: Life, rng: np.random.Generator) -> float:
        return follow(life, self.steps).distance


class MobilityFitness(Part):
    """The distance travelled, discounted by any gain or loss of mass on the way (§7.2.4 of the thesis)."""

    kind: Literal["mobility"] = "mobility"
    steps: Steps = 100
    tolerance: float = Field(
        0.1, ge=0.001, le=10, description="The change of mass, as a share, that divides the score by e."
    )

    def score(self, life: Life, rng: np.random.Generator) -> float:
        journey = follow(life, self.steps)
        return journey.distance * math.exp(-journey.mass_change / self.tolerance)
