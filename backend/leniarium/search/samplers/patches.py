import math
import random
import statistics
from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from leniarium.lenia.pattern import to_grid
from leniarium.lenia.rule import Kernel, Rule
from leniarium.search.genome import Genome
from leniarium.search.part import Part
from leniarium.search.shapes import patch

RADII = (13, 18, 24, 27, 33, 39)
"""R for one ring, two rings, and so on: enough cells to draw each ring."""

MOST_KERNELS, MOST_CHANNELS = 6, 6
"""In a search: kernels that drive one channel, and channels."""


def random_rings(most: int) -> tuple[float, ...]:
    rings = [random.randint(0, 12) / 12 for _ in range(random.randint(1, most))]
    rings[random.randrange(len(rings))] = 1
    return tuple(rings)


def _log_uniform(low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def companion(mu: float, rings: int, source: int, target: int) -> Kernel:
    """A random kernel to work beside others, whose growth peaks near `mu`."""
    mu = min(max(mu * random.lognormvariate(0, 0.25), 0.05), 0.6)
    return Kernel(
        rings=random_rings(rings),
        mu=round(mu, 4),
        sigma=round(mu * _log_uniform(0.09, 0.26), 5),
        weight=round(random.uniform(0.3, 1), 2),
        radius=round(min(random.uniform(0.5, 1.3), 1), 2),
        source=source,
        target=target,
    )


def radius_for(kernels: Sequence[Kernel]) -> int:
    """The R that draws every ring of these kernels."""
    rings = max(len(kernel.rings) for kernel in kernels)
    return RADII[min(max(rings, min(len(kernels), 2)), len(RADII)) - 1]


class PatchSampler(Part):
    """A smooth random patch in an empty world, under a random rule of polynomial rings."""

    kind: Literal["patches"] = "patches"
    rings: int = Field(4, ge=1, le=len(RADII), description="The most rings in a kernel.")
    kernels: tuple[Annotated[int, Field(ge=1, le=MOST_KERNELS)], ...] = Field(
        (1,), min_length=1, max_length=20, description="How many kernels drive each channel: one of these."
    )
    channels: tuple[Annotated[int, Field(ge=1, le=MOST_CHANNELS)], ...] = Field(
        (1,), min_length=1, max_length=20, description="How many channels there are: one of these."
    )

    def sample(self, rng: np.random.Generator, size: int) -> Genome:
        rule = self.rule()
        mu = statistics.fmean(kernel.mu for kernel in rule.kernels)
        return Genome(rule, to_grid(patch(rng, rule.R, mu, rule.channels)[:, :size, :size]))

    def rule(self) -> Rule:
        count, channels = random.choice(self.kernels), random.choice(self.channels)
        mu = random.triangular(0.09, 0.46, 0.18)
        if count == channels == 1:
            sigma = round(mu * _log_uniform(0.075, 0.2), 5)
            kernels = [Kernel(rings=random_rings(self.rings), mu=round(mu, 4), sigma=sigma)]
        else:  # each channel senses the next, and then itself, so that all of them are coupled
            kernels = [
                companion(mu, self.rings, (target + 1 - i) % channels, target)
                for target in range(channels)
                for i in range(count)
            ]
        return Rule(R=radius_for(kernels), T=10, kernels=tuple(kernels))
