"""What every archive does: hold elites in the cells of a tessellation of descriptors."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

import numpy as np

from leniarium.observe.forms import Fingerprints, nearest
from leniarium.search.archives.tessellation import tessellate
from leniarium.search.descriptors.model import Arrays, Points
from leniarium.search.individual import Candidate, Individual, fingerprints_of
from leniarium.search.report import Placement, Sighting


class Archive(ABC):
    def __init__(self, cells: int) -> None:
        self.cells = cells
        self.centroids: Points = np.empty((0, 0), np.float32)
        self.elites: dict[int, Individual] = {}
        """By key, oldest first."""
        self.placements: dict[int, Placement] = {}

    @abstractmethod
    def select(self, count: int, rng: np.random.Generator) -> list[Individual]:
        """Parents."""

    @abstractmethod
    def _offer(self, individual: Individual, placement: Placement) -> None:
        """Keep the individual, or not."""

    @abstractmethod
    def count_forms(self) -> int: ...

    def known(self) -> Fingerprints:
        """The fingerprints of the forms that need not be found again."""
        return fingerprints_of([])

    def credit(self, candidates: Sequence[Candidate], sightings: Sequence[Sighting]) -> None:  # noqa: B027
        """Learn from which candidates became elites, and from the known forms that they met."""

    def outgrown(self) -> bool:
        """Whether it should be rebuilt now, whatever the schedule."""
        return False

    def insert(self, individuals: Sequence[Individual], points: Points) -> None:
        for individual, placement in zip(individuals, self._place(points), strict=True):
            self._offer(individual, placement)

    def lay_out(self, points: Points, rng: np.random.Generator) -> None:
        self.centroids = tessellate(points, self.cells, rng)

    @abstractmethod
    def rebuild(self, points: Points) -> None:
        """Place the elites again, given their new descriptors in order."""

    def near(self, points: Points, neighbours: int) -> list[Individual]:
        """The elites nearest to each of these descriptors."""
        elites = list(self.elites.values())
        return [elites[row] for row in nearest(points, self.points(self.elites), neighbours)[1].ravel()]

    def points(self, keys: Iterable[int]) -> Points:
        return np.array([self.placements[key].descriptor for key in keys], np.float32)

    def _place(self, points: Points) -> list[Placement]:
        cells = nearest(points, self.centroids)[1].ravel().tolist() if len(points) else []
        return [Placement(cell=c, descriptor=point) for c, point in zip(cells, points.tolist(), strict=True)]

    def state(self) -> Arrays:
        return {
            "centroids": self.centroids,
            "keys": np.array(list(self.elites), np.int64),
            "cells": np.array([self.placements[key].cell for key in self.elites], np.int64),
            "points": self.points(self.elites),
        }

    def load(self, state: Arrays, elites: Sequence[Individual]) -> None:
        by_key, keys = {elite.key: elite for elite in elites}, state["keys"].tolist()
        self.centroids = state["centroids"]
        self.elites = {key: by_key[key] for key in keys}
        for key, cell, point in zip(keys, state["cells"].tolist(), state["points"].tolist(), strict=True):
            self.placements[key] = Placement(cell=cell, descriptor=point)
