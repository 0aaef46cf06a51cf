from typing import Literal

import numpy as np

from leniarium.search.fitness.life import Life
from leniarium.search.part import Part


class RandomFitness(Part):
    """Uniform in [0, 100], so that nothing but novelty steers the search."""

    kind: Literal["random"] = "random"

    def score(self, life: Life, rng: np.random.Generator) -> float:
        return rng.uniform(0, 100)
