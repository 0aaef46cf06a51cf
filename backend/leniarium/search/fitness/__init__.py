"""How good an individual is. A fitness has `score(life, rng) -> float`, and is not asked about the dead."""

from leniarium.search.fitness.chance import RandomFitness
from leniarium.search.fitness.movement import MovementFitness
from leniarium.search.fitness.speed import SpeedFitness
from leniarium.search.fitness.travel import DistanceFitness, MobilityFitness

Fitness = RandomFitness | MovementFitness | SpeedFitness | DistanceFitness | MobilityFitness

__all__ = [
    "DistanceFitness",
    "Fitness",
    "MobilityFitness",
    "MovementFitness",
    "RandomFitness",
    "SpeedFitness",
]
