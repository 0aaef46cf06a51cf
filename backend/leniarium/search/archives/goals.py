from typing import Literal

import numpy as np
from pydantic import Field

from leniarium.search.archives.archive import Archive, Refresh
from leniarium.search.archives.neighbours import neighbours_of
from leniarium.search.individual import Individual
from leniarium.search.part import Part

_THINNED = 0.9  # the share of its capacity that a full history is cut to


class Goals(Part):
    """Goal exploration (IMGEP): draw a descriptor at random, and vary whatever has come nearest to it."""

    kind: Literal["goals"] = "goals"
    initial: int = Field(
        1000, ge=1, le=20_000, description="Sample at random until the history holds this many patterns."
    )
    capacity: int = Field(
        5000, ge=1, le=20_000, description="Past this, the history forgets the patterns most like another."
    )
    refresh: Refresh = 10

    def build(self, population: int) -> Archive:
        return History(self)


class History(Archive):
    """Every pattern is kept, whatever its fitness."""

    def __init__(self, settings: Goals) -> None:
        super().__init__()
        self._capacity, self._thinned = settings.capacity, max(1, int(_THINNED * settings.capacity))
        self._initial = min(settings.initial, self._thinned)

    @property
    def fresh(self) -> float:
        return float(len(self.elites) < self._initial)

    def select(self, count: int, rng: np.random.Generator) -> list[Individual]:
        low, high = self._box(self.points(self.elites))
        return self.near(rng.uniform(low, high, (count, len(low))).astype(np.float32), 1)

    def settle(self, rng: np.random.Generator) -> None:
        if len(self.elites) > self._capacity:
            while excess := len(self.elites) - self._thinned:
                self._forget(-(-excess // 2))

    def _forget(self, count: int) -> None:
        """Up to `count` of the closest pairs each lose their newer member."""
        keys = list(self.elites)
        distances, rows = neighbours_of(self.points(keys), len(keys), 1)
        gone: set[int] = set()
        for row in distances[:, 0].argsort(kind="stable")[: 2 * count].tolist():
            pair = keys[row], keys[rows[row, 0]]
            if len(gone) < count and gone.isdisjoint(pair):
                gone.add(max(pair))
        self._remove(gone)
