from collections.abc import Sequence
from typing import Literal

import numpy as np
from pydantic import Field

from leniarium.errors import InputError
from leniarium.search.archives.archive import Archive, Refresh
from leniarium.search.archives.competition import OneToACell
from leniarium.search.descriptors.model import Arrays, Points
from leniarium.search.individual import Individual
from leniarium.search.part import Part


class Grid(Part):
    """Grid MAP-Elites: equal bins along each of the descriptor's numbers, and the fittest in each cell."""

    kind: Literal["grid"] = "grid"
    cells: int = Field(
        4096, ge=2, le=20_000, description="The most cells. Every dimension gets the same number of bins."
    )
    refresh: Refresh = 10

    def build(self, population: int) -> Archive:
        return GridArchive(self)

    def bins(self, dimensions: int) -> int:
        bins = int(self.cells ** (1 / dimensions) + 1e-9)
        if bins < 2:
            raise InputError(
                f"a grid over {dimensions} dimensions needs archive.cells = {2**dimensions:,} for two bins "
                "along each: use more cells, fewer dimensions, or archive.kind = cvt"
            )
        return bins


class GridArchive(OneToACell):
    """A descriptor outside the grid falls in the nearest cell at its edge."""

    def __init__(self, settings: Grid) -> None:
        super().__init__(settings.cells)
        self._settings = settings
        self._corners: Points = np.empty((2, 0), np.float32)

    def lay_out(self, points: Points, rng: np.random.Generator) -> None:
        self._settings.bins(points.shape[1])
        self._corners = self._box(points)

    def outgrown(self) -> bool:
        """A first generation may be all alike, and so give a grid with no width."""
        if self.bounds is not None or not self._settings.refresh:
            return False
        return bool((np.ptp(self.points(self.elites), axis=0) > 2 * np.ptp(self._corners, axis=0)).any())

    def _cells_of(self, points: Points) -> list[int]:
        (low, high), bins = self._corners.astype(np.float64), self._settings.bins(points.shape[1])
        steps = (bins * (points - low) / np.maximum(high - low, 1e-30)).clip(0, bins - 1).astype(np.int64)
        return list(np.ravel_multi_index(tuple(steps.T), (bins,) * points.shape[1]).tolist())

    def state(self) -> Arrays:
        return super().state() | {"corners": self._corners}

    def load(self, state: Arrays, elites: Sequence[Individual]) -> None:
        super().load(state, elites)
        self._corners = state["corners"]
