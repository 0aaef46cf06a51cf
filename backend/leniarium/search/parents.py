"""Whom a generation is bred from."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np

from leniarium.lenia.pattern import check_fit, to_cells
from leniarium.search.archives import Archive
from leniarium.search.breeding import breed
from leniarium.search.genome import Genome
from leniarium.search.individual import Individual
from leniarium.search.learning import Learner
from leniarium.search.settings import Settings
from leniarium.search.state import State

_KIN = 8  # elites that are favoured around each star


def succeeded(nursery: Sequence[Individual], children: Sequence[Individual]) -> tuple[Individual, ...]:
    """The warm-up's lines, a generation on. A line whose child died keeps its parent.

    Were they to compete, one rule would take over, and a descriptor would have no differences to learn.
    """
    living = [child for child in children if child.category != "dead"]
    replaced = {child.parents[0] for child in living if child.parents}
    return *living, *(one for one in nursery if one.key not in replaced)


class Parents:
    """The elites. Until there are some, each line of the warm-up in turn, or else the founders."""

    def __init__(
        self, settings: Settings, founders: Sequence[Individual], archive: Archive, learner: Learner
    ) -> None:
        for founder in founders:
            check_fit(to_cells(founder.body), settings.size)
        self._settings, self._archive, self._learner = settings, archive, learner
        # A founder starts from its grown body, which no CPPN draws.
        self._founders = [
            one.model_copy(update={"key": -1 - i, "start": one.body, "cppn": None})
            for i, one in enumerate(founders)
        ]

    def offspring(self, state: State, rng: np.random.Generator) -> Iterator[Genome]:
        archive, generation = self._archive, state.generation(self._settings)
        lines = state.nursery if generation < 0 else ()
        kin = self._kin(set(state.starred)) if state.starred and archive.elites else []

        def select(count: int) -> list[Individual]:
            if lines:
                return [lines[i] for i in np.resize(rng.permutation(len(lines)), count)]
            if not archive.elites:
                return [self._founders[i] for i in rng.integers(len(self._founders), size=count)]
            favoured = [kin[i] for i in rng.integers(len(kin), size=count // 2)] if kin else []
            return favoured + archive.select(count - len(favoured), rng)

        fresh = 0 if self._founders else max(self._settings.variation.fresh, archive.fresh)
        has_parents = lines or self._founders or archive.elites
        genomes = breed(self._settings, select if has_parents else None, fresh, rng)
        founders = [Genome(one.rule, one.body, "founder", (one.key,)) for one in self._founders]
        return chain(founders, islice(genomes, len(founders), None)) if generation == 0 else genomes

    def _kin(self, starred: set[int]) -> list[Individual]:
        """The elites around the starred founders and the starred elites."""
        archive, learner = self._archive, self._learner
        founders = [one for one in self._founders if one.key in starred and learner.can_describe(one)]
        kin = archive.near(learner.describe(founders), _KIN) if founders else []
        # An elite is looked for where it was placed. The descriptor may have moved since.
        keys = sorted(starred & archive.elites.keys())
        return kin + (archive.near(archive.points(keys), _KIN) if keys else [])
