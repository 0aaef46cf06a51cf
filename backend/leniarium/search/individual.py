"""What a search proposes, what evaluation finds out, and what is kept."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, SkipValidation

from leniarium.lenia.pattern import Grid, Pattern, to_cells
from leniarium.lenia.rule import Rule
from leniarium.observe.forms import FINGERPRINT_SIZE, Fingerprints
from leniarium.observe.measurements import Behaviour, Category, Statistics
from leniarium.search.cppn import Cppn


class Record(BaseModel):
    """Frozen data that may hold arrays. `packing` turns one into bytes."""

    model_config = ConfigDict(frozen=True, arbitrary_types_allowed=True, allow_inf_nan=False)


class Candidate(Record):
    key: int
    """Its number within its run, from 0. The run's founders are -1, -2, … in the order given."""
    generation: int
    rule: Rule
    start: SkipValidation[Grid]
    """(channels, height, width). It begins in the middle of an empty world."""
    parents: tuple[int, ...] = ()
    """Their keys."""
    origin: str = "sample"
    """The operator that made it."""
    cppn: Cppn | None = None
    """What drew `start`, if a network did."""


class Individual(Candidate):
    """An evaluated candidate. It never changes."""

    size: int
    """The side of a world in which `start` replays."""
    steps: int
    """The steps from `start` to `body`."""
    body: SkipValidation[Grid]
    """The grown world, centred and cropped."""
    fitness: float
    category: Category
    statistics: Statistics
    behaviour: Behaviour | None = None
    """Measured only for a verified lasting animal."""
    fingerprint: SkipValidation[NDArray[np.float32] | None] = None
    """Its place among forms; see `observe.forms`. None where it has no single body."""
    rejection: str | None = None
    """Why the search turned it down, in words for a person."""

    def pattern(self, name: str = "", code: str = "") -> Pattern:
        """Its rule and its grown body."""
        return Pattern(self.rule, to_cells(self.body), name, code)


def fingerprints_of(individuals: Sequence[Individual]) -> Fingerprints:
    """A row each. They must all have one."""
    return np.array([one.fingerprint for one in individuals], np.float32).reshape(-1, FINGERPRINT_SIZE)
