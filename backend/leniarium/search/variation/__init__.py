"""How children are made. A variation has `fresh`, the share of a generation that is sampled anew, and
`vary(parent, mate, rng) -> Genome`."""

from leniarium.search.variation.bodies import BodyVariation
from leniarium.search.variation.steps import StepVariation
from leniarium.search.variation.thesis import ThesisVariation

Variation = ThesisVariation | BodyVariation | StepVariation

__all__ = ["BodyVariation", "StepVariation", "ThesisVariation", "Variation"]
