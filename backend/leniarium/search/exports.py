"""Elites as patterns for Chan's programs."""

from typing import Any

from leniarium import __version__
from leniarium.lenia.pattern import Pattern
from leniarium.search.individual import Individual


def elite_pattern(individual: Individual, name: str = "", number: int | None = None) -> Pattern:
    """Its rule and grown body. The code starts with "~", which stops Chan's program from rescaling it."""
    number = individual.key if number is None else number
    kind = individual.behaviour.name if individual.behaviour else individual.category
    return individual.pattern(name or f"{kind} {number}", f"~{number}")


def provenance(settings: dict[str, Any], seed: int) -> dict[str, Any]:
    """`settings` are as a run stored them, perhaps under another release."""
    return {"program": "Leniarium", "version": __version__, "seed": seed, "settings": settings}
