import random
from typing import Literal

import numpy as np
from deap import tools
from pydantic import Field

from leniarium.lenia.pattern import to_cells, to_grid
from leniarium.search.genome import Genome
from leniarium.search.individual import Individual
from leniarium.search.part import Part


class ThesisVariation(Part):
    """Replace parameters outright, and add noise to the start grid (Table 3.4 of the thesis)."""

    kind: Literal["thesis"] = "thesis"
    fresh: float = Field(0, ge=0, le=1, description="The share of each generation that is sampled anew.")
    scale_rate: float = Field(
        0.5, ge=0, le=1, description="The chance of a new R in [1, 20], and of a new T in [2, 10]."
    )
    mu_rate: float = Field(0.005, ge=0, le=1, title="μ rate", description="The chance of a new μ in [0, 1].")
    sigma_rate: float = Field(
        0.01, ge=0, le=1, title="σ rate", description="The chance of a new σ in [0, 0.3]."
    )
    grid_rate: float = Field(0.1, ge=0, le=1, description="The chance of noise on the start grid.")
    grid_noise: float = Field(0.25, ge=0, le=1, description="That noise's standard deviation.")

    def vary(self, parent: Individual, mate: Individual, rng: np.random.Generator) -> Genome:
        rule, start = parent.rule, parent.start
        ((R, T),) = tools.mutUniformInt([rule.R, rule.T], low=[1, 2], up=[20, 10], indpb=self.scale_rate)
        kernels = []
        for kernel in rule.kernels:
            mu = random.uniform(0, 1) if random.random() < self.mu_rate else kernel.mu
            sigma = random.uniform(1e-6, 0.3) if random.random() < self.sigma_rate else kernel.sigma
            kernels.append(kernel.model_copy(update={"mu": mu, "sigma": sigma}))
        noisy = random.random() < self.grid_rate
        if noisy:
            noise = self.grid_noise * rng.standard_normal(start.shape, np.float32)
            start = to_grid(np.clip(to_cells(start) + noise, 0, 1))
        child = rule.model_copy(update={"R": float(R), "T": float(T), "kernels": tuple(kernels)})
        return Genome(child, start, "noise" if noisy else "replacement", (parent.key,))
