from collections.abc import Sequence
from typing import Literal

import numpy as np
from pydantic import Field

from leniarium.observe.forms import nearest
from leniarium.search.archives.archive import Archive, Refresh
from leniarium.search.descriptors.model import Arrays, Points
from leniarium.search.individual import Individual
from leniarium.search.part import Part

_EASING = 0.1  # the share by which the spacing of an empty container shrinks in a generation
_SLACK, _WIDENING = 1.1, 1.1  # how far past its target it may grow, and the step in spacing that follows
_CLOSEST = 1e-6  # the least spacing, as a share of the descriptors' spread


class Unstructured(Part):
    """AURORA's container has no cells: elites keep a distance, and the fitter of two close ones stays."""

    kind: Literal["unstructured"] = "unstructured"
    target: int = Field(
        2000, ge=1, le=20_000, description="The distance adapts, so as to hold about this many elites."
    )
    refresh: Refresh = 10

    def build(self, population: int) -> Archive:
        return UnstructuredArchive(self.target)


class UnstructuredArchive(Archive):
    def __init__(self, target: int) -> None:
        super().__init__()
        self._target, self._spread, self._share = target, 0.0, 0.0

    @property
    def spacing(self) -> float:
        """It is kept as a share of the descriptors' spread, since each fit gives them another scale."""
        return self._share * self._spread

    def lay_out(self, points: Points, rng: np.random.Generator) -> None:
        low, high = self._box(points)
        self._spread = float(np.linalg.norm(high - low)) or 1.0
        self._share = self._share or self._target ** (-1 / points.shape[1]) / 10

    def insert(self, individuals: Sequence[Individual], points: Points) -> None:
        """One that is close to a single elite competes with it. One that is close to two is turned away."""
        if not individuals:
            return
        keys = list(self.elites)
        table = np.concatenate([self.points(keys).reshape(-1, points.shape[1]), points])
        for individual, point, placement in zip(individuals, points, self._place(points), strict=True):
            (distances,), (rows,) = nearest(point[None], table[: len(keys)], 2)
            close = rows[distances < self.spacing].tolist()
            if not close:
                table[len(keys)] = point
                keys.append(individual.key)
            elif len(close) == 1 and individual.fitness >= self.elites[keys[close[0]]].fitness:
                self._remove([keys[close[0]]])
                table[close[0]], keys[close[0]] = point, individual.key
            else:
                continue
            self._offer(individual, placement)

    def rebuild(self, points: Points) -> None:
        """The fittest go in first, so that each area keeps its best."""
        elites = list(self.elites.values())
        order = np.argsort([-elite.fitness for elite in elites], kind="stable")
        self.elites = {elites[row].key: elites[row] for row in order}
        super().rebuild(points[order])

    def settle(self, rng: np.random.Generator) -> None:
        shortfall = max(1 - len(self.elites) / self._target, 0)
        self._share = max(self._share * (1 - _EASING * shortfall), _CLOSEST)
        if len(self.elites) > _SLACK * self._target:
            while len(self.elites) > self._target:
                self._share *= _WIDENING
                self.rebuild(self.points(self.elites))

    def state(self) -> Arrays:
        return super().state() | {"spacing": np.array([self._spread, self._share])}

    def load(self, state: Arrays, elites: Sequence[Individual]) -> None:
        super().load(state, elites)
        self._spread, self._share = state["spacing"].tolist()
