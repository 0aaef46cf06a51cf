"""MAP-Elites' rule, whatever the shape of the cells (Algorithm 4 of the thesis)."""

from collections.abc import Sequence

from leniarium.search.archives.archive import Archive
from leniarium.search.descriptors.model import Arrays, Points
from leniarium.search.individual import Individual
from leniarium.search.report import Placement


class OneToACell(Archive):
    def __init__(self, cells: int) -> None:
        super().__init__(cells)
        self._holders: dict[int | None, Individual] = {}

    def _offer(self, individual: Individual, placement: Placement) -> None:
        if holder := self._holders.get(placement.cell):
            if holder.fitness > individual.fitness:  # a tie goes to the newcomer
                return
            self._remove([holder.key])
        self._holders[placement.cell] = individual
        super()._offer(individual, placement)

    def rebuild(self, points: Points) -> None:
        self._holders = {}
        super().rebuild(points)

    def load(self, state: Arrays, elites: Sequence[Individual]) -> None:
        super().load(state, elites)
        self._holders = {self.placements[key].cell: elite for key, elite in self.elites.items()}
