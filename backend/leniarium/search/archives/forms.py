from collections.abc import Sequence
from typing import Literal

import numpy as np
from pydantic import Field

from leniarium.observe.forms import Fingerprints, first_within
from leniarium.search.archives.archive import Archive
from leniarium.search.descriptors.model import Arrays, Points
from leniarium.search.individual import Individual, fingerprints_of
from leniarium.search.part import Part
from leniarium.search.report import Placement


class Forms(Part):
    """One elite for each form, kept for good. The descriptor's cells decide where parents come from."""

    kind: Literal["forms"] = "forms"
    cells: int = Field(256, ge=1, le=20_000, description="Cells in the tessellation. Elites may share one.")

    def build(self, radius: float) -> Archive:
        return FormArchive(self, radius)


class FormArchive(Archive):
    def __init__(self, settings: Forms, radius: float) -> None:
        super().__init__(settings.cells)
        self._settings, self._radius = settings, radius
        self._fingerprints = fingerprints_of([])
        self._laid_out = 0

    def select(self, count: int, rng: np.random.Generator) -> list[Individual]:
        elites = list(self.elites.values())
        return [elites[i] for i in rng.integers(len(elites), size=count)]

    def _offer(self, individual: Individual, placement: Placement) -> None:
        if first_within(individual.fingerprint, self._fingerprints, self._radius) < 0:
            self.elites[individual.key], self.placements[individual.key] = individual, placement
            self._fingerprints = np.concatenate([self._fingerprints, fingerprints_of([individual])])

    def rebuild(self, points: Points) -> None:
        self.placements = dict(zip(self.elites, self._place(points), strict=True))
        self._laid_out = len(self.elites)

    def outgrown(self) -> bool:
        return len(self.elites) > 1.2 * self._laid_out

    def known(self) -> Fingerprints:
        return self._fingerprints

    def count_forms(self) -> int:
        return len(self.elites)

    def state(self) -> Arrays:
        return super().state() | {"laid_out": np.array([self._laid_out])}

    def load(self, state: Arrays, elites: Sequence[Individual]) -> None:
        super().load(state, elites)
        self._fingerprints, self._laid_out = (
            fingerprints_of(list(self.elites.values())),
            int(state["laid_out"][0]),
        )
