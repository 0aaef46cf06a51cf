import math
import random
from typing import Literal

import numpy as np
from deap import tools
from pydantic import Field

from leniarium.lenia.pattern import to_cells, to_grid
from leniarium.lenia.resampling import warp
from leniarium.lenia.rule import Kernel
from leniarium.search.genome import Genome
from leniarium.search.individual import Individual
from leniarium.search.samplers.patches import RADII
from leniarium.search.shapes import smooth_noise
from leniarium.search.variation.drift import recount
from leniarium.search.variation.mixing import Mixing


class StepVariation(Mixing):
    """Take small Gaussian steps in the rule, and in the start grid or the CPPN that draws it."""

    kind: Literal["steps"] = "steps"
    power: float = Field(
        0.25, ge=0, le=1, description="A step's deviation: relative in μ, σ and size, absolute in weights."
    )
    rate: float = Field(0.25, ge=0, le=1, description="The chance that each gene takes a step.")
    restructuring: float = Field(0.05, ge=0, le=1, description="The chance of gaining or losing a ring.")
    rings: int = Field(4, ge=1, le=len(RADII), description="The most rings that a kernel may grow.")
    from_body: bool = Field(
        True, description="Without a CPPN, start from the parent's grown body and not from its start grid."
    )

    def vary(self, parent: Individual, mate: Individual, rng: np.random.Generator) -> Genome:
        child = self.mixed(self._inherited(parent), self._inherited(mate))
        rule = child.rule.model_copy(update={"kernels": tuple(map(self._stepped, child.rule.kernels))})
        scale = 1.0
        if len(rule.kernels) == 1 and random.random() < self.restructuring:
            rule, scale = recount(rule, self.rings)
        child = child._replace(rule=rule)
        down, across, roughness = self._steps(3)
        if child.cppn:
            cppn = child.cppn.mutated(self.power, self.rate)
            return child.drawn_by(cppn.scaled(scale * math.exp(down), parent.size))
        cells = to_cells(child.start)
        if roughness:
            noise = smooth_noise(rng, max(rule.R / 2, 1), *cells.shape[1:])
            cells = np.clip(cells * (1 + 2 * roughness * (2 * noise - 1)), 0, 1)
        if down or across or scale != 1:
            cells = warp(cells, scale * np.diag(np.exp([down, across]).clip(0.5, 2)))
        return child._replace(start=to_grid(cells))

    def _inherited(self, one: Individual) -> Genome:
        start = one.body if self.from_body and not one.cppn else one.start
        return Genome(one.rule, start, "step", (one.key,), one.cppn)

    def _steps(self, genes: int) -> list[float]:
        return list(tools.mutGaussian([0.0] * genes, 0, self.power, self.rate)[0])

    def _stepped(self, kernel: Kernel) -> Kernel:
        """The genes are log μ, log (σ / μ) and the ring heights: animals live along lines of equal σ / μ."""
        both, width, *lifts = self._steps(2 + len(kernel.rings))
        highest = max(kernel.rings) or 1
        heights = (ring / highest + lift for ring, lift in zip(kernel.rings, lifts, strict=True))
        rings = tuple(min(max(round(24 * height), 0), 24) / 24 for height in heights)  # exported as fractions
        changes = {
            "mu": round(min(max(kernel.mu * math.exp(both), 0), 1), 4),
            "sigma": round(min(max(kernel.sigma * math.exp(both + width), 1e-4), 1), 5),
            "rings": rings if len(rings) > 1 and any(lifts) and any(rings) else kernel.rings,
        }
        return kernel.model_copy(update=changes)
