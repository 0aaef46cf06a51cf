"""What a fitness may look at."""

from typing import NamedTuple

from leniarium.lenia.pattern import Grid
from leniarium.lenia.rule import Rule
from leniarium.observe.centring import Profiles
from leniarium.observe.measurements import Behaviour, Statistics

DEAD = -100.0
"""The fitness of a dead pattern."""


class Life(NamedTuple):
    rule: Rule
    statistics: Statistics
    behaviour: Behaviour | None
    profiles: tuple[Profiles, ...]
    """The world's at steps 0, 50 and 100, where the evaluation is plain."""
    body: Grid | None = None
    """The grown world, centred and cropped, where it holds a single body."""
