"""What every archive does: hold elites at their descriptors, and give parents."""

from collections.abc import Iterable, Sequence
from typing import Annotated

import numpy as np
from deap import tools
from pydantic import Field

from leniarium.errors import InputError
from leniarium.limits import MAX_GENERATIONS
from leniarium.observe.forms import Fingerprints, cover, nearest
from leniarium.search.archives.tessellation import tessellate
from leniarium.search.descriptors.model import Arrays, Points
from leniarium.search.individual import Candidate, Individual, fingerprints_of
from leniarium.search.report import Placement, Sighting

Refresh = Annotated[
    int,
    Field(
        ge=0,
        le=MAX_GENERATIONS,
        description="Also rebuild every so many generations, if the descriptor is not handcrafted. 0: never.",
    ),
]

_MARGIN = 0.1  # of the descriptors' range, on each side, so that there is something left to reach
_NO_CELL = -1  # in a checkpoint


class Archive:
    """As it stands it keeps everyone, and draws parents uniformly. Each method changes some of that."""

    def __init__(self, cells: int = 0) -> None:
        self.cells = cells
        """How many it has. With none, every placement's cell is None."""
        self.centroids: Points = np.empty((0, 0), np.float32)
        self.bounds: Points | None = None
        """The lowest and the highest descriptor that there can be, where they are known."""
        self.elites: dict[int, Individual] = {}
        """By key, in the order of their insertion."""
        self.placements: dict[int, Placement] = {}

    @property
    def fresh(self) -> float:
        """The least share of the next generation that should be sampled anew."""
        return 0

    def select(self, count: int, rng: np.random.Generator) -> list[Individual]:
        """Parents."""
        return list(tools.selRandom(list(self.elites.values()), count))

    def lay_out(self, points: Points, rng: np.random.Generator) -> None:
        """Fit the cells to descriptors like these."""
        if self.cells:
            if self.bounds is not None:
                low, high = self.bounds
                points = rng.uniform(low, high, (8 * self.cells, len(low))).astype(np.float32)
            self.centroids = tessellate(points, self.cells, rng)

    def check(self, points: Points) -> None:
        """Only a user's own descriptor can change its length."""
        known = next(iter(self.placements.values()), None)
        if known and len(points) and points.shape[1] != len(known.descriptor):
            raise InputError(
                f"a descriptor had {len(known.descriptor)} numbers, and now has {points.shape[1]}"
            )

    def insert(self, individuals: Sequence[Individual], points: Points) -> None:
        for individual, placement in zip(individuals, self._place(points), strict=True):
            self._offer(individual, placement)

    def credit(self, candidates: Sequence[Candidate], sightings: Sequence[Sighting]) -> None:
        """Learn from which candidates became elites, and from the known forms that they met."""

    def outgrown(self) -> bool:
        """Whether it should be rebuilt now, whatever the schedule."""
        return False

    def rebuild(self, points: Points) -> None:
        """Place the elites again, given their new descriptors in order."""
        elites = list(self.elites.values())
        self.elites, self.placements = {}, {}
        self.insert(elites, points)

    def settle(self, rng: np.random.Generator) -> None:
        """End the generation. An archive whose elites compete as a whole decides here who stays."""

    def known(self) -> Fingerprints:
        """The fingerprints of the forms that need not be found again."""
        return fingerprints_of([])

    def count_forms(self) -> int:
        bodies = [elite for elite in self.elites.values() if elite.fingerprint is not None]
        return len(np.unique(cover(fingerprints_of(bodies))))

    def near(self, points: Points, neighbours: int) -> list[Individual]:
        """The elites nearest to each of these descriptors."""
        elites = list(self.elites.values())
        return [elites[row] for row in nearest(points, self.points(self.elites), neighbours)[1].ravel()]

    def points(self, keys: Iterable[int]) -> Points:
        return np.array([self.placements[key].descriptor for key in keys], np.float32)

    def _offer(self, individual: Individual, placement: Placement) -> None:
        """Keep the individual, or not."""
        self.elites[individual.key], self.placements[individual.key] = individual, placement

    def _remove(self, keys: Iterable[int]) -> None:
        for key in keys:
            del self.elites[key], self.placements[key]

    def _box(self, points: Points) -> Points:
        """The lowest and highest descriptor to reckon with: the bounds, or else a little beyond `points`."""
        if self.bounds is not None:
            return self.bounds
        margin = _MARGIN * np.ptp(points, axis=0)
        return np.array([points.min(axis=0) - margin, points.max(axis=0) + margin], np.float32)

    def _cells_of(self, points: Points) -> Sequence[int | None]:
        return (
            list(nearest(points, self.centroids)[1].ravel().tolist()) if self.cells else [None] * len(points)
        )

    def _place(self, points: Points) -> list[Placement]:
        cells = self._cells_of(points) if len(points) else []
        return [Placement(cell=c, descriptor=point) for c, point in zip(cells, points.tolist(), strict=True)]

    def state(self) -> Arrays:
        cells = [self.placements[key].cell for key in self.elites]
        return {
            "centroids": self.centroids,
            "keys": np.array(list(self.elites), np.int64),
            "cells": np.array([_NO_CELL if cell is None else cell for cell in cells], np.int64),
            "points": self.points(self.elites),
        }

    def load(self, state: Arrays, elites: Sequence[Individual]) -> None:
        by_key, keys = {elite.key: elite for elite in elites}, state["keys"].tolist()
        self.centroids = state["centroids"]
        self.elites = {key: by_key[key] for key in keys}
        for key, cell, point in zip(keys, state["cells"].tolist(), state["points"].tolist(), strict=True):
            self.placements[key] = Placement(cell=None if cell == _NO_CELL else cell, descriptor=point)
