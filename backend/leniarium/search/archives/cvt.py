from collections.abc import Sequence
from typing import Literal

import numpy as np
from deap import tools
from pydantic import Field

from leniarium.observe.forms import cover
from leniarium.search.archives.archive import Archive
from leniarium.search.descriptors.model import Arrays, Points
from leniarium.search.individual import Individual, fingerprints_of
from leniarium.search.part import Part
from leniarium.search.report import Placement


class Cvt(Part):
    """CVT-MAP-Elites: each cell keeps its fittest individual, and parents are drawn uniformly."""

    kind: Literal["cvt"] = "cvt"
    cells: int = Field(5000, ge=1, le=20_000, description="Cells in the tessellation.")

    def build(self, radius: float) -> Archive:
        return CvtArchive(self.cells)


class CvtArchive(Archive):
    """Algorithm 4 of the thesis."""

    def __init__(self, cells: int) -> None:
        super().__init__(cells)
        self._holders: dict[int | None, Individual] = {}

    def select(self, count: int, rng: np.random.Generator) -> list[Individual]:
        return list(tools.selRandom(list(self.elites.values()), count))

    def _offer(self, individual: Individual, placement: Placement) -> None:
        if holder := self._holders.get(placement.cell):
            if holder.fitness > individual.fitness:  # a tie goes to the newcomer
                return
            del self.elites[holder.key], self.placements[holder.key]
        self._holders[placement.cell] = self.elites[individual.key] = individual
        self.placements[individual.key] = placement

    def rebuild(self, points: Points) -> None:
        elites = list(self.elites.values())
        self.elites, self.placements, self._holders = {}, {}, {}
        self.insert(elites, points)

    def count_forms(self) -> int:
        bodies = [elite for elite in self.elites.values() if elite.fingerprint is not None]
        return len(np.unique(cover(fingerprints_of(bodies))))

    def load(self, state: Arrays, elites: Sequence[Individual]) -> None:
        super().load(state, elites)
        self._holders = {self.placements[key].cell: elite for key, elite in self.elites.items()}
