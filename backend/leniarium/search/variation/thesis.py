import random
from typing import Literal

import numpy as np
from deap import tools
from pydantic import Field

from leniarium.lenia.pattern import to_cells, to_grid
from leniarium.search.genome import Genome
from leniarium.search.individual import Individual
from leniarium.search.variation.mixing import Mixing


class ThesisVariation(Mixing):
    """Replace parameters outright, and add noise to the start grid (Table 3.4 of the thesis)."""

    kind: Literal["thesis"] = "thesis"
    scale_rate: float = Field(
        0.5, ge=0, le=1, description="The chance of a new R in [1, 20], and of a new T in [2, 10]."
    )
    mu_rate: float = Field(0.005, ge=0, le=1, title="μ rate", description="The chance of a new μ in [0, 1].")
    sigma_rate: float = Field(
        0.01, ge=0, le=1, title="σ rate", description="The chance of a new σ in [0, 0.3]."
    )
    grid_rate: float = Field(
        0.1, ge=0, le=1, description="The chance of noise on the start grid, or its CPPN."
    )
    grid_noise: float = Field(0.25, ge=0, le=1, description="That noise's standard deviation.")

    def vary(self, parent: Individual, mate: Individual, rng: np.random.Generator) -> Genome:
        pair = (Genome(one.rule, one.start, "replacement", (one.key,), one.cppn) for one in (parent, mate))
        child = self.mixed(*pair)
        rule = child.rule
        ((R, T),) = tools.mutUniformInt([rule.R, rule.T], low=[1, 2], up=[20, 10], indpb=self.scale_rate)
        kernels = []
        for kernel in rule.kernels:
            mu = random.uniform(0, 1) if random.random() < self.mu_rate else kernel.mu
            sigma = random.uniform(1e-6, 0.3) if random.random() < self.sigma_rate else kernel.sigma
            kernels.append(kernel.model_copy(update={"mu": mu, "sigma": sigma}))
        changes = {"R": float(R), "T": float(T), "kernels": tuple(kernels)}
        child = child._replace(rule=rule.model_copy(update=changes))
        return self._noisy(child, rng) if random.random() < self.grid_rate else child

    def _noisy(self, child: Genome, rng: np.random.Generator) -> Genome:
        child = child._replace(origin="noise") if child.origin == "replacement" else child
        if child.cppn:
            return child.drawn_by(child.cppn.mutated(self.grid_noise, 1))
        noise = self.grid_noise * rng.standard_normal(child.start.shape, np.float32)
        return child._replace(start=to_grid(np.clip(to_cells(child.start) + noise, 0, 1)))
