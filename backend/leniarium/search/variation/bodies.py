import math
from typing import Literal

import numpy as np
from pydantic import Field

from leniarium.lenia.pattern import to_cells, to_grid
from leniarium.lenia.resampling import rotation, warp
from leniarium.search.genome import Genome
from leniarium.search.individual import Individual
from leniarium.search.part import Part
from leniarium.search.surgery import smooth_noise


class BodyVariation(Part):
    """Start from the parent's grown body, reshape it, and take a small step in the rule."""

    kind: Literal["bodies"] = "bodies"
    fresh: float = Field(0.15, ge=0, le=1, description="The share of each generation that is sampled anew.")

    def vary(self, parent: Individual, mate: Individual, rng: np.random.Generator) -> Genome:
        step = 0.02 * 10 ** rng.random()
        kernels = tuple(
            k.model_copy(
                update={
                    "mu": k.mu * math.exp(step * rng.normal()),
                    "sigma": k.sigma * math.exp(step * rng.normal()),
                }
            )
            for k in parent.rule.kernels
        )
        cells = warp(to_cells(parent.body), np.diag([rng.uniform(0.8, 1.3), 1]) @ rotation(rng.uniform(0, 7)))
        cells *= 0.7 + 0.6 * smooth_noise(rng, parent.rule.R / 2, *cells.shape[1:])
        rule = parent.rule.model_copy(update={"kernels": kernels})
        return Genome(rule, to_grid(np.minimum(cells, 1)), "stretch", (parent.key,))
