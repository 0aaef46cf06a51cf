"""A study's runs, measured alike and compared."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from leniarium.analysis.studies.findings import Findings
from leniarium.analysis.studies.measures import MEASURES, Measure, measure, niches_of, share_a_fitness
from leniarium.analysis.studies.niches import capacity_of
from leniarium.analysis.studies.statistics import (
    Estimate,
    Omnibus,
    Pair,
    estimate,
    kruskal_wallis,
    mann_whitney,
)
from leniarium.analysis.studies.survey import Snapshot
from leniarium.search.individual import Record


@dataclass(frozen=True)
class Entry:
    """One run of a study. Only a finished one has findings, and only those are compared."""

    method: str
    seed: int
    findings: Findings | None
    status: str = "finished"
    error: str | None = None
    run_id: int | None = None
    machine: str | None = None


class Analysis(Record):
    """One measure, over all the methods."""

    measure: Measure
    estimates: dict[str, Estimate]
    """By method."""
    omnibus: Omnibus | None
    pairs: list[Pair]


class StudyReport:
    def __init__(
        self,
        name: str,
        settings: Mapping[str, dict[str, Any]],
        entries: Sequence[Entry],
        description: str = "",
        baseline: str = "",
    ) -> None:
        """`settings` are each method's, as JSON, in the order in which to show them."""
        self.name, self.description, self.baseline, self.settings = name, description, baseline, settings
        self.methods = list(settings)
        self.entries = sorted(entries, key=lambda entry: (self.methods.index(entry.method), entry.seed))
        self.runs: dict[str, dict[int, Findings]] = {method: {} for method in self.methods}
        """The finished ones, by method and seed."""
        for entry in self.entries:
            if entry.findings:
                self.runs[entry.method][entry.seed] = entry.findings
        self.own_fitness = share_a_fitness(list(settings.values()))
        """Whether Lehman and Stanley's measures use the runs' fitness, and not the common quality."""
        finished = [findings for runs in self.runs.values() for findings in runs.values()]
        self.capacity = capacity_of(niches_of(findings, self.own_fitness) for findings in finished)
        self.values = {
            method: {seed: measure(one, self.own_fitness, self.capacity) for seed, one in runs.items()}
            for method, runs in self.runs.items()
        }
        """By method, seed and measure."""
        self.analyses = {key: self._analyse(key) for key in MEASURES}

    def samples(self, key: str) -> dict[str, list[float]]:
        return {
            method: [value for values in runs.values() if (value := values[key]) is not None]
            for method, runs in self.values.items()
        }

    def typical(self, method: str) -> tuple[int, Findings] | None:
        """The seed and findings of the run with the median number of forms, which the pictures show."""
        runs = self.runs[method]
        seeds = sorted(runs, key=lambda seed: (runs[seed].trail.snapshots[-1].forms, len(runs[seed].keys)))
        return (seed := seeds[(len(seeds) - 1) // 2], runs[seed]) if seeds else None

    def curve(self, method: str) -> list[list[Snapshot]]:
        """For each mark, every run's first snapshot at or past it. A long round may pass several marks."""
        trails = [findings.trail.snapshots for findings in self.runs[method].values()]
        marks = sorted({snapshot.share for trail in trails for snapshot in trail})
        return [[next(one for one in trail if one.share >= mark) for trail in trails] for mark in marks]

    def save(self, folder: str | Path) -> list[Path]:
        """Write the summary, the figures as SVG and the data as CSV."""
        from leniarium.analysis.studies.files import save_report

        return save_report(self, Path(folder))

    def _analyse(self, key: str) -> Analysis:
        samples, chosen = self.samples(key), MEASURES[key]
        if key == "best" and not self.own_fitness:
            chosen = chosen.model_copy(
                update={"title": "Best quality", "meaning": "The highest in any snapshot."}
            )
        # Only a run in which everything died has a best below 0.
        signed = any(value < 0 for values in samples.values() for value in values)
        possible = -math.inf if signed else 0, 1 if chosen.share else math.inf
        return Analysis(
            measure=chosen,
            estimates={method: estimate(values, possible) for method, values in samples.items()},
            omnibus=kruskal_wallis(samples),
            pairs=mann_whitney(samples, self.baseline),
        )

    def __repr__(self) -> str:
        return f"<StudyReport {self.name!r}: {len(self.methods)} methods, {len(self.entries)} runs>"
