"""How far a study has come."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from leniarium.limits import MAX_ID
from leniarium.store.lifecycle import NotFoundError
from leniarium.store.models import ACTIVE, Run, Status
from leniarium.store.studies.tables import Study, StudyRun

Stage = Status | Literal["pending"]
"""A pending run is waiting for its turn, and may not have been made."""


@dataclass(frozen=True)
class Member:
    row: StudyRun
    run: Run | None

    @property
    def stage(self) -> Stage:
        if self.row.finished:
            return "finished"
        if self.row.error:
            return "failed"
        if self.run is None or (self.row.retry and self.run.status not in ACTIVE):
            return "pending"
        return self.run.status

    @property
    def error(self) -> str | None:
        return self.row.error or (self.run.error if self.run and self.stage == "failed" else None)

    @property
    def share_done(self) -> float:
        """By whichever of its limits is nearer. Warm-up counts, and pre-training does not."""
        if self.stage in ("finished", "failed", "cancelled"):
            return 1.0
        if self.run is None or not self.run.progress:
            return 0.0
        settings, progress = self.run.settings, self.run.progress
        warmup, generations, minutes = (
            settings["warmup"]["generations"],
            settings["generations"],
            settings["minutes"],
        )
        rounds = {"pre-training": 0, "warm-up": progress["step"]}.get(
            progress["phase"], warmup + self.run.generation
        )
        by_rounds = rounds / (warmup + generations) if generations else 0.0
        return float(min(1.0, max(by_rounds, self.run.seconds / (60 * minutes) if minutes else 0.0)))


def get_study(session: Session, study_id: int, *, lock: bool = False) -> Study:
    locking = {"key_share": True} if lock else None
    study = session.get(Study, study_id, with_for_update=locking) if 0 < study_id <= MAX_ID else None
    if study is None:
        raise NotFoundError(f"there is no study {study_id}")
    return study


def find_study(session: Session, name: str) -> Study | None:
    return session.scalar(select(Study).filter_by(name=name))


def newest_studies(session: Session, limit: int, before: int | None = None) -> Sequence[Study]:
    query = select(Study).order_by(Study.id.desc()).limit(limit)
    return session.scalars(query if before is None else query.where(Study.id < before)).all()


def members_of(session: Session, study_id: int) -> list[Member]:
    """The runs of its present plan, in their order."""
    query = (
        select(StudyRun, Run)
        .outerjoin(Run)
        .where(StudyRun.study_id == study_id, StudyRun.position.is_not(None))
        .order_by(StudyRun.position)
    )
    return [Member(row, run) for row, run in session.execute(query)]


def active_runs(session: Session, study_id: int) -> Sequence[Run]:
    query = select(Run).join(StudyRun).where(StudyRun.study_id == study_id, ~StudyRun.finished)
    return session.scalars(
        query.where(Run.status.in_(ACTIVE), StudyRun.position.is_not(None)).order_by(StudyRun.position)
    ).all()


def status_of(study: Study, members: Sequence[Member]) -> Status:
    """A study that has run out of runs is finished if any of them is, and otherwise failed."""
    stages = {member.stage for member in members}
    if stages == {"finished"}:
        return "finished"
    if study.wish != "running":
        return study.wish
    if stages <= {"pending", "queued"}:
        return "queued"
    if stages & {"pending", *ACTIVE}:
        return "running"
    if "paused" in stages:
        return "paused"
    return "finished" if "finished" in stages else "failed" if "failed" in stages else "cancelled"
