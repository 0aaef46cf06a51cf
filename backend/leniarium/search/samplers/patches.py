import math
from typing import Literal

import numpy as np
from pydantic import Field

from leniarium.lenia.pattern import to_grid
from leniarium.lenia.rule import Kernel, Rule
from leniarium.search.genome import Genome
from leniarium.search.part import Part
from leniarium.search.surgery import oval, smooth_noise

RADII = (13, 18, 24, 27)
"""R for one ring, two rings, and so on: enough cells to draw each ring."""


class PatchSampler(Part):
    """A smooth random patch in an empty world, under a random rule of polynomial rings."""

    kind: Literal["patches"] = "patches"
    rings: int = Field(4, ge=1, le=len(RADII), description="The most rings in a kernel.")

    def sample(self, rng: np.random.Generator, size: int) -> Genome:
        count = int(rng.integers(self.rings)) + 1
        twelfths = rng.integers(13, size=count)
        twelfths[rng.integers(count)] = 12
        R, mu = RADII[count - 1], rng.uniform(0.1, 0.45)
        sigma = mu * rng.uniform(0.07, 0.22)
        kernel = Kernel(rings=(twelfths / 12).tolist(), mu=round(mu, 4), sigma=round(sigma, 5))
        side = min(math.ceil(2 * R * rng.uniform(0.6, 1.6)), size)
        cells = smooth_noise(rng, R / count * rng.uniform(0.3, 0.8), side, side) * oval(side, side)
        cells *= 2 * mu * rng.uniform(1, 1.8)
        return Genome(Rule(R=R, T=10, kernels=(kernel,)), to_grid(np.minimum(cells, 1)))
