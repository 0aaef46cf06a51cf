from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from deap import tools
from pydantic import Field

from leniarium.search.archives.archive import Archive, Refresh
from leniarium.search.archives.objectives import SetUp, Traits, objectives_of, ranks_of, structure_of
from leniarium.search.descriptors.model import Arrays, Points
from leniarium.search.individual import Individual
from leniarium.search.part import Part


class Pareto(Part):
    """Lehman and Stanley's NSGA-II: of parents and children, a population of the best fronts lives on."""

    kind: Literal["pareto"] = "pareto"
    objectives: SetUp = Field("novelty-local", description="What is sought, beside genotypic diversity.")
    neighbours: int = Field(15, ge=1, le=100, description="For novelty and local competition.")
    remembered: float = Field(
        0.01, ge=0, le=1, description="The chance that a newcomer counts as a neighbour ever after."
    )
    tournament: int = Field(2, ge=1, le=100, description="Each parent is from the best front of this many.")
    refresh: Refresh = 10

    def build(self, population: int) -> Archive:
        return Population(self, population)


class _Entrant(NamedTuple):
    elite: Individual
    standing: int


class Population(Archive):
    """Its elites are the present population. Of the past it keeps only traits, to measure novelty by."""

    def __init__(self, settings: Pareto, size: int) -> None:
        super().__init__()
        self._settings, self._size = settings, size
        self._ranks: dict[int, int] = {}
        """Those of the last generation's survivors."""
        self._past: Arrays = {}
        """`Traits` and keys."""

    @property
    def fresh(self) -> float:
        """Most samples die, so sampling goes on until the population is full."""
        return 1 - len(self.elites) / self._size

    def select(self, count: int, rng: np.random.Generator) -> list[Individual]:
        entrants = [_Entrant(elite, -self._ranks[key]) for key, elite in self.elites.items()]
        return [
            one.elite for one in tools.selTournament(entrants, count, self._settings.tournament, "standing")
        ]

    def rebuild(self, points: Points) -> None:
        if not np.array_equal(points, self.points(self.elites)):
            self._past = {}  # its points mean nothing to a descriptor that has moved
        super().rebuild(points)

    def settle(self, rng: np.random.Generator) -> None:
        settings, present = self._settings, self._present()
        keys, past = present["keys"], self._past or _rows(present, slice(0))
        both = _joined(present, _rows(past, ~np.isin(past["keys"], keys)))  # none is its own neighbour
        traits = Traits(*(both[name] for name in Traits._fields))
        ranks = ranks_of(objectives_of(settings.objectives, traits, len(keys), settings.neighbours))

        newcomers = ~np.isin(keys, list(self._ranks))
        self._past = _joined(past, _rows(present, newcomers & (rng.random(len(keys)) < settings.remembered)))
        order = np.lexsort((rng.random(len(keys)), ranks))  # chance cuts the last front: there is no crowding
        survivors = order[: self._size]
        self._remove(keys[order[self._size :]].tolist())
        self._ranks = dict(zip(keys[survivors].tolist(), ranks[survivors].tolist(), strict=True))

    def _present(self) -> Arrays:
        return {
            "keys": np.array(list(self.elites), np.int64),
            "points": self.points(self.elites),
            "fitness": np.array([elite.fitness for elite in self.elites.values()]),
            "structure": np.array([structure_of(elite.rule) for elite in self.elites.values()], np.int64),
        }

    def state(self) -> Arrays:
        ranks = np.array([self._ranks[key] for key in self.elites], np.int64)
        return (
            super().state() | {"ranks": ranks} | {f"past/{name}": rows for name, rows in self._past.items()}
        )

    def load(self, state: Arrays, elites: Sequence[Individual]) -> None:
        super().load(state, elites)
        self._ranks = dict(zip(self.elites, state["ranks"].tolist(), strict=True))
        self._past = {name.removeprefix("past/"): state[name] for name in state if name.startswith("past/")}


def _rows(table: Arrays, chosen: slice | np.ndarray) -> Arrays:
    return {name: column[chosen] for name, column in table.items()}


def _joined(first: Arrays, second: Arrays) -> Arrays:
    return {name: np.concatenate([column, second[name]]) for name, column in first.items()}
