"""Lives that need no second simulation. The thesis's mutation leaves a quarter of its children unchanged."""

from collections.abc import Callable, Iterable
from hashlib import sha256

from leniarium.lenia.rule import Rule
from leniarium.search.evaluation.measuring import Measured
from leniarium.search.individual import Candidate

_Genes = tuple[Rule, tuple[int, ...], bytes]


class Twins:
    """One search's. It saves time and changes no result, so a checkpoint leaves it out."""

    def __init__(self) -> None:
        self._genes: dict[int, _Genes] = {}
        self._lives: dict[_Genes, Measured | str] = {}

    def life_of(self, candidate: Candidate, live: Callable[[Candidate], Measured | str]) -> Measured | str:
        """What `live` gives, which must depend on the rule and the start alone."""
        start = candidate.start
        self._genes[candidate.key] = genes = candidate.rule, start.shape, sha256(start.tobytes()).digest()
        if genes not in self._lives:
            self._lives[genes] = live(candidate)
        return self._lives[genes]

    def keep(self, keys: Iterable[int]) -> None:
        """Forget all but these, whose bodies the search holds anyway."""
        self._genes = {key: self._genes[key] for key in keys if key in self._genes}
        self._lives = {genes: self._lives[genes] for genes in self._genes.values()}
