"""The numbers by which runs are compared."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from leniarium.analysis.studies.findings import CLASSES, Findings
from leniarium.analysis.studies.niches import Niches, best_by_niche, exploitation, sparsity
from leniarium.search.individual import Record

_INCOMPARABLE = ("random", "movement", "own")  # two are drawn by lot, and settings do not tell own ones apart


class Measure(Record):
    key: str
    title: str
    meaning: str
    better: Literal["higher", "lower"] | None = "higher"
    share: bool = False
    """Whether it is a fraction, shown as a percentage."""


def _class_share(name: str, title: str, better: Literal["higher"] | None = None) -> Measure:
    meaning = f"The share of the final archive whose automatic class is {name}."
    return Measure(key=name.replace("-", "_"), title=title, meaning=meaning, better=better, share=True)


MEASURES = {
    measure.key: measure
    for measure in (
        Measure(key="forms", title="Forms", meaning="Distinct lasting animals at the end, by the census."),
        Measure(key="moving", title="Moving forms", meaning="The forms that travel."),
        Measure(
            key="coverage",
            title="Coverage",
            meaning="The share of the common niches that hold a lasting animal.",
            share=True,
        ),
        Measure(key="qd_score", title="QD-score", meaning="The sum of each common niche's best quality."),
        Measure(key="best", title="Best fitness", meaning="The highest that the run ever held."),
        Measure(
            key="sparsity",
            title="Niche sparsity",
            meaning="The mean distance from a niche to the nearest living individual at the end.",
            better="lower",
        ),
        Measure(
            key="exploitation",
            title="Niche exploitation",
            meaning="How near each niche's best comes to the best of all runs there, on a log scale.",
            share=True,
        ),
        Measure(key="cells", title="Cells filled", meaning="In the method's own archive.", better=None),
        _class_share("animal", "Animals", "higher"),
        _class_share("non-animal", "Non-animals"),
        _class_share("dead", "Dead"),
        Measure(
            key="lasting",
            title="Lasting animals",
            meaning="The share of the final archive that passes the census.",
            share=True,
        ),
        Measure(key="elites", title="Elites", meaning="The final archive or population.", better=None),
        Measure(key="evaluations", title="Evaluations", meaning="Warm-up included.", better=None),
        Measure(key="seconds", title="Seconds", meaning="Of searching, without the census.", better=None),
    )
}


def share_a_fitness(settings: Sequence[dict[str, Any]]) -> bool:
    """Whether the methods' own fitness means the same in each of them, and is not partly chance."""
    terms = [[one["fitness"], one["evaluation"], one["size"], one["steps"]] for one in settings]
    return all(one == terms[0] and one[0]["kind"] not in _INCOMPARABLE for one in terms)


def scores_of(findings: Findings, own_fitness: bool) -> NDArray[np.float64]:
    """Of the living elites."""
    return (findings.fitness if own_fitness else findings.quality)[findings.living]


def niches_of(findings: Findings, own_fitness: bool) -> Niches:
    return best_by_niche(findings.morphology[findings.living], scores_of(findings, own_fitness))


def measure(findings: Findings, own_fitness: bool, capacity: Niches) -> dict[str, float | None]:
    """By the keys of `MEASURES`. None where one does not apply, as a share of an empty archive."""
    trail, classes = findings.trail, np.bincount(findings.classes, minlength=len(CLASSES))
    values = trail.snapshots[-1].model_dump() | {
        "best": trail.best_fitness if own_fitness else max(one.best_quality for one in trail.snapshots),
        "sparsity": sparsity(findings.morphology[findings.living]),
        "exploitation": exploitation(niches_of(findings, own_fitness), capacity),
        "cells": findings.cells,
    }
    counts = dict(zip(CLASSES, classes.tolist(), strict=True), lasting=int(findings.lasting.sum()))
    for name, count in counts.items():
        values[name.replace("-", "_")] = count / len(findings.keys) if len(findings.keys) else None
    return {key: values[key] for key in MEASURES}
