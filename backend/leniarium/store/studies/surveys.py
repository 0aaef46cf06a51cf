"""What a worker reads and writes of a run that belongs to a study."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from leniarium.store.studies.tables import Study, StudyRun


@dataclass(frozen=True)
class Assignment:
    timed: bool
    snapshots: int
    trail: dict[str, Any] | None


@dataclass(frozen=True)
class Survey:
    """See the columns of `StudyRun`."""

    machine: str
    trail: dict[str, Any] | None = None
    findings: bytes | None = None


def assignment_of(session: Session, run_id: int) -> Assignment | None:
    """None unless a study is waiting for what this run finds."""
    query = select(StudyRun.timed, Study.plan, StudyRun.trail).join(Study)
    found = session.execute(query.where(StudyRun.run_id == run_id, ~StudyRun.finished)).first()
    return found and Assignment(found.timed, found.plan["snapshots"], found.trail)


def save_survey(session: Session, run_id: int, survey: Survey) -> None:
    waiting = update(StudyRun).where(StudyRun.run_id == run_id, ~StudyRun.finished)
    session.connection().execute(waiting.values(**vars(survey), finished=survey.findings is not None))
