import math
import random
from typing import Literal

import numpy as np
from pydantic import Field

from leniarium.lenia.pattern import to_grid
from leniarium.lenia.rule import Kernel, Rule
from leniarium.search.genome import Genome
from leniarium.search.part import Part
from leniarium.search.shapes import patch

RADII = (13, 18, 24, 27, 33, 39)
"""R for one ring, two rings, and so on: enough cells to draw each ring."""


class PatchSampler(Part):
    """A smooth random patch in an empty world, under a random rule of polynomial rings."""

    kind: Literal["patches"] = "patches"
    rings: int = Field(4, ge=1, le=len(RADII), description="The most rings in a kernel.")

    def sample(self, rng: np.random.Generator, size: int) -> Genome:
        rings = [random.randint(0, 12) / 12 for _ in range(random.randint(1, self.rings))]
        rings[random.randrange(len(rings))] = 1
        R, mu = RADII[len(rings) - 1], random.triangular(0.09, 0.46, 0.18)
        sigma = mu * math.exp(random.uniform(math.log(0.075), math.log(0.2)))
        kernel = Kernel(rings=tuple(rings), mu=round(mu, 4), sigma=round(sigma, 5))
        return Genome(Rule(R=R, T=10, kernels=(kernel,)), to_grid(patch(rng, R, mu)[:, :size, :size]))
