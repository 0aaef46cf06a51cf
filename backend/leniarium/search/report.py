"""What passes between a search and whoever drives it."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, SkipValidation

from leniarium.lenia.rule import Rule
from leniarium.search.individual import Candidate, Individual, Record

Phase = Literal["pre-training", "warm-up", "exploring", "done"]

Sighting = tuple[int, Rule]
"""A known form, by its row in `Batch.known`, and another rule under which it appeared."""


class Batch(Record):
    """One generation's work. Any slice of it can be evaluated anywhere, with the same result."""

    seed: int
    candidates: tuple[Candidate, ...]
    """Empty during pre-training, which evaluates nothing."""
    known: SkipValidation[NDArray[np.float32]]
    """The fingerprints of the archive's forms when the generation began, a row each."""

    def chunk(self, start: int, stop: int) -> "Batch":
        return self.model_copy(update={"candidates": self.candidates[start:stop]})


class Outcome(Record):
    """What evaluating a batch, or a chunk of one, found."""

    individuals: tuple[Individual, ...]
    """In order of key. A candidate that was dropped early may have none."""
    sightings: tuple[Sighting, ...] = ()


class Placement(Record):
    """Where an elite sits in the archive."""

    cell: int | None
    """Several elites may share one. None where the archive has no cells."""
    descriptor: tuple[float, ...]


class Progress(Record):
    phase: Phase
    step: int
    """Rounds done in this phase."""
    steps: int | None
    """Rounds that this phase takes, or None if only the clock ends it."""
    generation: int
    """Generations done, warm-up not counted."""
    evaluations: int
    elites: int
    cells: int
    """Cells that hold an elite."""
    forms: int
    loss: float | None
    """The descriptor's last training loss."""
    collapsed: bool
    """Whether the descriptor has stopped telling patterns apart."""


class Report(Record):
    """What one `tell` changed. Applied in order, reports rebuild the archive."""

    kept: tuple[Individual, ...] = ()
    """New individuals that entered the archive."""
    rejected: tuple[Individual, ...] = ()
    """A few that did not, each with its `rejection`."""
    placed: dict[int, Placement] = Field(default_factory=dict)
    """By key: the new elites, and after a rebuild every elite."""
    removed: tuple[int, ...] = ()
    """The keys of elites that lost their place."""
    rebuilt: bool = False
    progress: Progress
