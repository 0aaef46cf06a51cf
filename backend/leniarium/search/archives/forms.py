from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from leniarium.observe.forms import Fingerprints, first_within
from leniarium.search.archives.archive import Archive
from leniarium.search.descriptors.model import Arrays, Points
from leniarium.search.individual import Candidate, Individual, fingerprints_of
from leniarium.search.part import Part
from leniarium.search.report import Placement

_LEDGER = np.dtype([(name, np.int64) for name in ("key", "cell", "rings", "area", "tries", "wins")])
_GROWTH = 1.2  # the archive is rebuilt each time it has grown by this factor


class Forms(Part):
    """One elite for each form, kept for good. The descriptor's cells decide where parents come from."""

    kind: Literal["forms"] = "forms"
    cells: int = Field(256, ge=1, le=20_000, description="Cells in the tessellation. Elites may share one.")
    guidance: float = Field(
        1, ge=0, le=4, description="How strongly parents come from thinly filled cells that yield new forms."
    )
    promise: float = Field(
        1.3, ge=0, le=4, description="How strongly the least tried and most fertile elites are preferred."
    )
    pressure: float = Field(
        4, ge=0, le=100, description="How much likelier the fittest elite is as a parent."
    )

    def build(self, radius: float) -> Archive:
        return FormArchive(self, radius)


class FormArchive(Archive):
    def __init__(self, settings: Forms, radius: float) -> None:
        super().__init__(settings.cells)
        self._settings, self._radius = settings, radius
        self._fingerprints, self._fitness = fingerprints_of([]), np.empty(0)
        self._ledger = np.empty(0, _LEDGER)
        self._laid_out = 0

    def select(self, count: int, rng: np.random.Generator) -> list[Individual]:
        weights = self._weights()
        keys = rng.choice(self._ledger["key"], count, p=weights / weights.sum())
        return [self.elites[key] for key in keys.tolist()]

    def _weights(self) -> NDArray[np.float64]:
        settings, ledger = self._settings, self._ledger

        def pooled(group: str, values: NDArray[np.generic] | None = None) -> NDArray[np.float64]:
            return np.bincount(ledger[group], values)[ledger[group]]  # type: ignore[arg-type,return-value]

        promise = (1 + 3 * ledger["wins"]) / (10 + ledger["tries"])
        fertility = (1 + pooled("cell", ledger["wins"])) / (50 + pooled("cell", ledger["tries"]))
        rank = self._fitness.argsort(kind="stable").argsort() / len(ledger)
        weights = (
            promise**settings.promise
            * (fertility / np.sqrt(pooled("cell"))) ** settings.guidance
            * (1 + settings.pressure * rank**3)
            / np.sqrt(ledger["area"])  # a step costs in proportion to the area
        )
        # Kernels of many rings have the most forms, and would otherwise crowd the others out.
        return np.asarray(weights / np.sqrt(pooled("rings", weights)))

    def _offer(self, individual: Individual, placement: Placement) -> None:
        if first_within(individual.fingerprint, self._fingerprints, self._radius) < 0:
            self.elites[individual.key], self.placements[individual.key] = individual, placement
            self._enter([individual])

    def _enter(self, elites: Sequence[Individual]) -> None:
        def row(elite: Individual) -> tuple[int | None, ...]:
            area = int((elite.body.shape[1] + elite.rule.R) * (elite.body.shape[2] + elite.rule.R))
            return elite.key, self.placements[elite.key].cell, len(elite.rule.kernels[0].rings), area, 0, 0

        self._ledger = np.append(self._ledger, np.array([row(elite) for elite in elites], _LEDGER))
        self._fitness = np.append(self._fitness, [elite.fitness for elite in elites])
        self._fingerprints = np.concatenate([self._fingerprints, fingerprints_of(elites)])

    def credit(self, candidates: Sequence[Candidate]) -> None:
        children = [one for one in candidates if one.parents and one.parents[0] in self.elites]
        rows = self._ledger["key"].searchsorted([child.parents[0] for child in children])
        np.add.at(self._ledger["tries"], rows, 1)
        np.add.at(self._ledger["wins"], rows, [child.key in self.elites for child in children])

    def rebuild(self, points: Points) -> None:
        self.placements = dict(zip(self.elites, self._place(points), strict=True))
        self._ledger["cell"] = [placement.cell for placement in self.placements.values()]
        self._laid_out = len(self.elites)

    def outgrown(self) -> bool:
        return len(self.elites) > _GROWTH * self._laid_out

    def known(self) -> Fingerprints:
        return self._fingerprints

    def count_forms(self) -> int:
        return len(self.elites)

    def state(self) -> Arrays:
        counts = {name: self._ledger[name] for name in ("tries", "wins")}
        return super().state() | counts | {"laid_out": np.array([self._laid_out])}

    def load(self, state: Arrays, elites: Sequence[Individual]) -> None:
        super().load(state, elites)
        self._enter(list(self.elites.values()))
        self._ledger["tries"], self._ledger["wins"] = state["tries"], state["wins"]
        self._laid_out = int(state["laid_out"][0])
