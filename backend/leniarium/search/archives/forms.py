from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, TypeAdapter

from leniarium.lenia.pattern import to_cells, to_grid
from leniarium.lenia.resampling import warp
from leniarium.lenia.rule import Rule
from leniarium.limits import MAX_KERNELS, MAX_RINGS
from leniarium.observe.forms import FORM_RADIUS, Fingerprints, cover, first_within
from leniarium.search.archives.archive import Archive
from leniarium.search.descriptors.model import Arrays, Points
from leniarium.search.gate import Gate, Known
from leniarium.search.individual import Candidate, Individual, fingerprints_of
from leniarium.search.part import Part
from leniarium.search.report import Placement, Sighting
from leniarium.search.trials import Ladder

_LEDGER = np.dtype(
    [(name, np.int64) for name in ("key", "cell", "family", "area", "tries", "wins")]
    + [("share", np.float64)]
)
_RULES = TypeAdapter(list[Rule])
_BREEDERS, _BREEDERS_SHARE = 0, 0.02  # the family of dividers and emitters, whose children are slow to judge
_GROWTH = 1.2  # the archive is rebuilt each time it has grown by this factor


class Forms(Part):
    """Each new form is kept for good. The descriptor's cells decide where parents come from."""

    kind: Literal["forms"] = "forms"
    cells: int = Field(256, ge=1, le=20_000, description="Cells in the tessellation. Elites may share one.")
    guidance: float = Field(
        1, ge=0, le=4, description="How strongly parents come from thinly filled cells that yield new forms."
    )
    promise: float = Field(
        1.3, ge=0, le=4, description="How strongly the least tried and most fertile elites are preferred."
    )
    pressure: float = Field(
        7, ge=0, le=100, description="How much likelier the fittest elite is as a parent."
    )
    roaming: float = Field(
        0.6, ge=0, le=1, description="How often a parent takes the last rule under which its form appeared."
    )

    def build(self, trial: Ladder) -> Archive:
        return FormArchive(self, trial)


class FormArchive(Archive):
    def __init__(self, settings: Forms, trial: Ladder) -> None:
        super().__init__(settings.cells)
        self._settings = settings
        self._known, self._fitness = Known.under(trial), np.empty(0)
        self._forms = fingerprints_of([])
        """The first member of each form, as the census would count them."""
        self._ledger = np.empty(0, _LEDGER)
        self._rules: list[Rule] = []
        self._laid_out = 0

    def select(self, count: int, rng: np.random.Generator) -> list[Individual]:
        weights = self._weights()
        rows = rng.choice(len(weights), count, p=weights / weights.sum())
        picks = zip(
            rows.tolist(), self._ledger["key"][rows].tolist(), rng.random(count).tolist(), strict=True
        )
        return [
            _under(self.elites[key], self._rules[row])
            if chance < self._settings.roaming
            else self.elites[key]
            for row, key, chance in picks
        ]

    def _weights(self) -> NDArray[np.float64]:
        settings, ledger = self._settings, self._ledger

        def pooled(group: str, values: NDArray[np.float64] | None = None) -> NDArray[np.float64]:
            """For each elite, the sum over those in its group."""
            return np.asarray(np.bincount(ledger[group], values)[ledger[group]])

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
        return np.asarray(ledger["share"] * weights / pooled("family", weights))

    def _offer(self, individual: Individual, placement: Placement) -> None:
        if not Gate(self._known).bars(fingerprints_of([individual])[0]):
            self.elites[individual.key], self.placements[individual.key] = individual, placement
            self._enter([individual])

    def _enter(self, elites: Sequence[Individual]) -> None:
        def row(elite: Individual) -> tuple[float | None, ...]:
            area = int((elite.body.shape[1] + elite.rule.R) * (elite.body.shape[2] + elite.rule.R))
            family, share = _kinship(elite, elite.rule)
            return elite.key, self.placements[elite.key].cell, family, area, 0, 0, share

        self._ledger = np.append(self._ledger, np.array([row(elite) for elite in elites], _LEDGER))
        self._rules += [elite.rule for elite in elites]
        self._fitness = np.append(self._fitness, [elite.fitness for elite in elites])
        fingerprints = fingerprints_of(elites)
        self._known = self._known.plus(fingerprints)
        unmet = fingerprints[[first_within(one, self._forms, FORM_RADIUS) < 0 for one in fingerprints]]
        self._forms = np.concatenate([self._forms, unmet[np.unique(cover(unmet))]])

    def credit(self, candidates: Sequence[Candidate], sightings: Sequence[Sighting]) -> None:
        # A form's rule wanders over those that it lives under, and toward fewer rings, which cost less.
        for row, rule in sightings if self._settings.roaming else ():
            known = self._rules[row]
            if _family(rule) <= _family(known) and _shape(rule) == _shape(known):
                self._adopt(row, rule)
        children = [one for one in candidates if one.parents and one.parents[0] in self.elites]
        rows = self._ledger["key"].searchsorted([child.parents[0] for child in children])
        np.add.at(self._ledger["tries"], rows, 1)
        np.add.at(self._ledger["wins"], rows, [child.key in self.elites for child in children])

    def _adopt(self, row: int, rule: Rule) -> None:
        entry, self._rules[row] = self._ledger[row], rule
        entry["family"], entry["share"] = _kinship(self.elites[entry["key"]], rule)

    def rebuild(self, points: Points) -> None:
        self.placements = dict(zip(self.elites, self._place(points), strict=True))
        self._ledger["cell"] = [placement.cell for placement in self.placements.values()]
        self._laid_out = len(self.elites)

    def outgrown(self) -> bool:
        return len(self.elites) > _GROWTH * self._laid_out

    def known(self) -> Fingerprints:
        return self._known.plain

    def count_forms(self) -> int:
        return len(self._forms)

    def state(self) -> Arrays:
        counts = {name: self._ledger[name] for name in ("tries", "wins")}
        rules = np.frombuffer(_RULES.dump_json(self._rules, exclude_defaults=True), np.uint8)
        return super().state() | counts | {"rules": rules, "laid_out": np.array([self._laid_out])}

    def load(self, state: Arrays, elites: Sequence[Individual]) -> None:
        super().load(state, elites)
        self._enter(list(self.elites.values()))
        self._ledger["tries"], self._ledger["wins"] = state["tries"], state["wins"]
        for row, rule in enumerate(_RULES.validate_json(state["rules"].tobytes())):
            self._adopt(row, rule)
        self._laid_out = int(state["laid_out"][0])


def _shape(rule: Rule) -> tuple[int, int]:
    return rule.channels, len(rule.kernels)


def _family(rule: Rule) -> int:
    """A classic rule's number of rings. Other rules are grouped by their channels and kernels."""
    channels, kernels = _shape(rule)
    return len(rule.kernels[0].rings) if kernels == 1 else MAX_RINGS + channels * MAX_KERNELS + kernels


def _kinship(elite: Individual, rule: Rule) -> tuple[int, float]:
    """Its family, and their share of the parents. Each kernel, and a fifth ring, makes a child dearer."""
    breeds = elite.behaviour is not None and elite.behaviour.breeds
    family, share = (_BREEDERS, _BREEDERS_SHARE) if breeds else (_family(rule), 1.0)
    return family, share / len(rule.kernels) ** 2 / (2 if len(rule.kernels[0].rings) > 4 else 1)


def _under(elite: Individual, rule: Rule) -> Individual:
    scale = min(rule.R / elite.rule.R, 3)
    body = elite.body if scale == 1 else to_grid(warp(to_cells(elite.body), scale * np.eye(2)))
    return elite.model_copy(update={"rule": rule, "body": body})
