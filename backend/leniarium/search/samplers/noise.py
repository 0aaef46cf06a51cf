from typing import Literal

import numpy as np
from pydantic import Field

from leniarium.lenia.rule import Kernel, Rule
from leniarium.limits import MAX_RADIUS
from leniarium.search.genome import Genome
from leniarium.search.part import Part


class NoiseSampler(Part):
    """Uniform noise over the whole world, under one rule: an exponential ring with Gaussian growth."""

    kind: Literal["noise"] = "noise"
    R: int = Field(17, ge=2, le=MAX_RADIUS, description="Cells in a kernel radius.")
    T: int = Field(10, ge=1, le=1000, description="Steps in a unit of time.")
    mu: float = Field(0.15, ge=0, le=1, title="μ", description="The potential at which growth peaks.")
    sigma: float = Field(0.015, ge=1e-6, le=1, title="σ", description="The width of the growth peak.")

    def sample(self, rng: np.random.Generator, size: int) -> Genome:
        kernel = Kernel(mu=self.mu, sigma=self.sigma, core="exponential")
        rule = Rule(R=self.R, T=self.T, growth="gaussian", kernels=(kernel,))
        return Genome(rule, rng.integers(256, size=(1, size, size), dtype=np.uint8))
