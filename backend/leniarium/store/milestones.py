"""A run's history of progress, which stays the same size however long it runs."""

from sqlalchemy import delete, insert
from sqlalchemy.orm import Session

from leniarium.search.report import Progress
from leniarium.store.models import Milestone, Run

KEPT_MILESTONES = 512


def add_milestone(session: Session, run: Run, progress: Progress, seconds: float) -> None:
    """For the slice that took `seconds` to bring `run` to `progress`. Call it before changing the run."""
    connection = session.connection()
    stride = 1 << (run.seq // KEPT_MILESTONES).bit_length()
    if stride > 1:
        connection.execute(delete(Milestone).where(Milestone.run_id == run.id, Milestone.seq % stride != 1))
    evaluated = progress.evaluations - (run.progress["evaluations"] if run.progress else 0)
    milestone = {
        "run_id": run.id,
        "seq": run.seq + 1,
        "seconds": run.seconds + seconds,
        "rate": evaluated / seconds if seconds > 0 else 0.0,
        **progress.model_dump(include={"generation", "evaluations", "elites", "cells", "forms", "loss"}),
    }
    connection.execute(insert(Milestone), milestone)
