import math
from typing import Literal

import numpy as np

from leniarium.search.fitness.life import Life
from leniarium.search.part import Part


class SpeedFitness(Part):
    """The pace of the centre, in R per 100 T steps. Without a verified behaviour, that of its last step."""

    kind: Literal["speed"] = "speed"

    def score(self, life: Life, rng: np.random.Generator) -> float:
        if life.behaviour:
            return 100 * life.behaviour.speed
        return 100 * math.hypot(*life.statistics.direction) * life.rule.T / life.rule.R
