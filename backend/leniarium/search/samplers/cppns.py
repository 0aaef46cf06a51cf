import random
from typing import Literal

import numpy as np
from pydantic import Field

from leniarium.search.cppn import Cppn, random_nodes
from leniarium.search.genome import Genome
from leniarium.search.part import Part
from leniarium.search.samplers.patches import RADII, PatchSampler


class CppnSampler(Part):
    """A random network draws the start grid, under a random rule. Children inherit it, and it evolves."""

    kind: Literal["cppn"] = "cppn"
    extent: Literal["patch", "world"] = Field(
        "patch", description="Draw a disc about as large as an animal, or the whole world."
    )
    rings: int = Field(4, ge=1, le=len(RADII), description="The most rings in a kernel.")

    def sample(self, rng: np.random.Generator, size: int) -> Genome:
        rule = PatchSampler(rings=self.rings).rule()
        if self.extent == "world":
            cppn = Cppn(nodes=random_nodes(), side=size)
        else:
            side = min(round(rule.R * random.uniform(1.4, 3.4)), size)
            peak = round(rule.kernels[0].mu * random.uniform(2.4, 4.8), 3)
            cppn = Cppn(nodes=random_nodes(), side=side, peak=peak, patch=True)
        return Genome(rule, cppn.draw(), cppn=cppn)
