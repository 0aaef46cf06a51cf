"""A report's data, as CSV. Shares are fractions, and a blank is a number that does not apply."""

import csv
import io
from collections.abc import Callable, Iterator

import numpy as np

from leniarium.analysis.spreadsheets import inert
from leniarium.analysis.studies.findings import CLASSES
from leniarium.analysis.studies.measures import MEASURES
from leniarium.analysis.studies.niches import CENTRES
from leniarium.analysis.studies.report import StudyReport
from leniarium.analysis.studies.statistics import Estimate, Omnibus, Pair
from leniarium.analysis.studies.survey import Snapshot
from leniarium.search.morphology import MORPHOLOGY

Rows = Iterator[list[object]]
"""The header first."""


def _runs(report: StudyReport) -> Rows:
    yield ["method", "seed", "status", "run_id", "generations", *MEASURES, "machine", "error"]
    for entry in report.entries:
        values = report.values[entry.method].get(entry.seed, dict.fromkeys(MEASURES)).values()
        generations = entry.findings.trail.snapshots[-1].generation if entry.findings else None
        yield [
            entry.method,
            entry.seed,
            entry.status,
            entry.run_id,
            generations,
            *values,
            entry.machine,
            entry.error,
        ]


def _summary(report: StudyReport) -> Rows:
    yield ["measure", "method", *Estimate.model_fields]
    for key, analysis in report.analyses.items():
        yield from ([key, method, *dict(one).values()] for method, one in analysis.estimates.items())


def _kruskal_wallis(report: StudyReport) -> Rows:
    yield ["measure", *Omnibus.model_fields]
    yield from ([key, *dict(one.omnibus).values()] for key, one in report.analyses.items() if one.omnibus)


def _mann_whitney(report: StudyReport) -> Rows:
    yield ["measure", *Pair.model_fields, "cliffs_delta"]
    for key, analysis in report.analyses.items():
        yield from ([key, *dict(pair).values(), 2 * pair.a12 - 1] for pair in analysis.pairs)


def _curves(report: StudyReport) -> Rows:
    yield ["method", "seed", *Snapshot.model_fields]
    for method, runs in report.runs.items():
        for seed, findings in runs.items():
            yield from ([method, seed, *dict(one).values()] for one in findings.trail.snapshots)


def _capacity(report: StudyReport) -> Rows:
    yield [*MORPHOLOGY, "fitness" if report.own_fitness else "quality"]
    for niche in np.flatnonzero(np.isfinite(report.capacity)):
        yield [*CENTRES[niche].round(6).tolist(), float(report.capacity[niche])]


def _elites(report: StudyReport) -> Rows:
    shape = [f"morphology_{name}" for name in MORPHOLOGY]
    yield [
        "method",
        "seed",
        "key",
        "class",
        "fitness",
        "mass",
        *shape,
        "lasting",
        "form",
        "quality",
        "x",
        "y",
    ]
    for method, runs in report.runs.items():
        for seed, run in runs.items():
            columns = (run.keys, np.array(CLASSES)[run.classes], run.fitness, run.mass, *run.morphology.T)
            census = (run.lasting.astype(int), run.first.astype(int), run.quality, *run.places.T)
            yield from ([method, seed, *row] for row in zip(*columns, *census, strict=True))


SHEETS: dict[str, tuple[str, Callable[[StudyReport], Rows]]] = {
    "runs.csv": ("Every measure of every run", _runs),
    "summary.csv": ("Each method's mean, interval, median and range", _summary),
    "kruskal-wallis.csv": ("The test over all methods, for each measure", _kruskal_wallis),
    "mann-whitney.csv": ("The tests in pairs, with corrections and effect sizes", _mann_whitney),
    "curves.csv": ("Every snapshot of every run", _curves),
    "capacity.csv": ("The best that any run reached in each niche", _capacity),
    "elites.csv": ("Every final elite, with its class, morphology and census", _elites),
}


def write_sheet(report: StudyReport, name: str) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(inert, row) for row in SHEETS[name][1](report))
    return text.getvalue().encode()
