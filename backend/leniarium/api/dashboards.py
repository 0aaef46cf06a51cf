"""A run's state, put together for a person."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import get_args

import numpy as np
from numpy.typing import NDArray
from sqlalchemy.orm import Session

from leniarium.api.archives import Archives
from leniarium.api.schemas import runs as schemas
from leniarium.api.schemas.dashboard import Alert, Dashboard, Histogram, History
from leniarium.observe.measurements import Category, Gait
from leniarium.store.annotations import run_labels
from leniarium.store.models import ACTIVE, Label, Milestone, Run
from leniarium.store.overview import current_time, founders_of, milestones
from leniarium.store.vectors import ArchiveTable
from leniarium.store.workers import live_workers

BINS = 24
RECENT = 8  # slices over which a pace is measured
STALL_SECONDS = 90.0
PLATEAU_SECONDS = 120.0


def describe_runs(session: Session, runs: Sequence[Run]) -> list[schemas.Run]:
    founders = founders_of(session, [run.id for run in runs])
    copied = schemas.Run.model_fields.keys() - {"seed_text", "founders", "created_at"}
    return [
        schemas.Run(
            **{name: getattr(run, name) for name in copied},
            seed_text=str(run.seed),
            founders=founders[run.id],
            created_at=datetime.fromtimestamp(run.created_at, UTC),
        )
        for run in runs
    ]


def elite_labels(session: Session, run: Run, table: ArchiveTable) -> dict[int, Label]:
    """By row of the table."""
    labels = run_labels(session, run.id)
    rows = table.rows_of(list(labels)).tolist()
    return {row: label for row, label in zip(rows, labels.values(), strict=True) if row >= 0}


def tally(values: Sequence[str], kinds: object) -> dict[str, int]:
    """How many there are of each value of a Literal, zeros included."""
    counts = Counter(values)
    return {kind: counts[kind] for kind in get_args(kinds)}


def dashboard(session: Session, archives: Archives, run: Run) -> Dashboard:
    table, history = archives.table(session, run), milestones(session, run.id)
    workers = len(live_workers(session))
    return Dashboard(
        run=describe_runs(session, [run])[0],
        seconds_left=_seconds_left(run, history),
        evaluations_per_second=_pace(history, "evaluations"),
        workers=workers,
        alerts=_alerts(run, history, workers, current_time(session)),
        classes=tally(table.category.tolist(), Category),
        labels=tally(list(elite_labels(session, run, table).values()), Label),
        behaviours=tally(table.behaviour.tolist(), Gait),
        fitness=_histogram(table.fitness),
        mass=_histogram(table.mass),
        history=History(**{name: [getattr(one, name) for one in history] for name in History.model_fields}),
    )


def _histogram(values: NDArray[np.float64]) -> Histogram:
    if not len(values):
        return Histogram(edges=[], counts=[])
    low, high = float(values.min()), float(values.max())
    counts, edges = np.histogram(values, BINS, (low, max(high, low + 1e-6 * max(1.0, abs(low)))))
    return Histogram(edges=edges.tolist(), counts=counts.tolist())


def _pace(history: Sequence[Milestone], count: str) -> float | None:
    """A second, of late."""
    if not history:
        return None
    first, last = history[-RECENT - 1] if len(history) > RECENT else None, history[-1]
    seconds = last.seconds - (first.seconds if first else 0)
    return float(getattr(last, count) - getattr(first, count, 0)) / seconds if seconds > 1e-6 else None


def _seconds_left(run: Run, history: Sequence[Milestone]) -> float | None:
    if run.status in ("finished", "cancelled"):
        return 0.0
    generations, minutes = run.settings.get("generations"), run.settings.get("minutes")
    limits = [] if minutes is None else [60 * minutes - run.seconds]
    if generations is not None and (pace := _pace([one for one in history if one.generation], "generation")):
        limits.append((generations - run.generation) / pace)
    return max(0.0, min(limits)) if limits else None


def _alerts(run: Run, history: Sequence[Milestone], workers: int, now: float) -> list[Alert]:
    alerts = []
    if run.status == "failed":
        alerts.append(Alert(kind="failed", message=f"The run failed, and can be resumed: {run.error}"))
    if run.status in ACTIVE:
        silence = now - max(run.advanced_at or 0, run.woken_at)
        if not workers:
            message = "No worker is there. Start one with `leniarium worker`, and the run goes on by itself."
            alerts.append(Alert(kind="no-worker", message=message))
        elif run.worker_id and silence > max(STALL_SECONDS, 10 * run.seconds / max(run.seq, 1)):
            message = (
                f"Its worker has committed nothing for {silence:.0f} seconds. Pause and resume to try again."
            )
            alerts.append(Alert(kind="stalled", message=message))
        elif (barren := _barren_seconds(history)) > max(PLATEAU_SECONDS, run.seconds / 3):
            message = f"The archive has gained no cell and no form for {barren / 60:.0f} minutes."
            alerts.append(Alert(kind="plateau", message=message))
    if run.progress and run.progress["collapsed"]:
        message = "The descriptors have collapsed: they no longer tell patterns apart."
        alerts.append(Alert(kind="collapsed", message=message))
    return alerts


def _barren_seconds(history: Sequence[Milestone]) -> float:
    """Of exploring, since the cells or the forms last rose."""
    exploring = [one for one in history if one.generation]
    for before, after in zip(exploring[-2::-1], exploring[::-1], strict=False):
        if after.cells > before.cells or after.forms > before.forms:
            return exploring[-1].seconds - after.seconds
    return exploring[-1].seconds - exploring[0].seconds if exploring else 0.0
