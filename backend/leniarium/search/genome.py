"""What variation acts on."""

from typing import NamedTuple

from leniarium.lenia.pattern import Grid
from leniarium.lenia.rule import Rule


class Genome(NamedTuple):
    rule: Rule
    start: Grid
    origin: str = "sample"
    """The operator that made it."""
    parents: tuple[int, ...] = ()
