"""What variation acts on."""

from typing import NamedTuple

from leniarium.lenia.pattern import Grid
from leniarium.lenia.rule import Rule
from leniarium.search.cppn import Cppn


class Genome(NamedTuple):
    rule: Rule
    start: Grid
    origin: str = "sample"
    """The operator that made it."""
    parents: tuple[int, ...] = ()
    cppn: Cppn | None = None
    """What drew `start`, if a network did."""

    def drawn_by(self, cppn: Cppn) -> "Genome":
        return self._replace(start=cppn.draw(self.rule.channels), cppn=cppn)
