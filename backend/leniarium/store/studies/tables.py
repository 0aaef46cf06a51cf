"""The tables of studies."""

from typing import Any, Literal

from sqlalchemy import ForeignKey, Text
from sqlalchemy.orm import Mapped, mapped_column

from leniarium.store.clock import Now
from leniarium.store.models import IDS_NEVER_RETURN, Base

Wish = Literal["running", "paused", "cancelled"]


class Study(Base):
    __tablename__ = "studies"
    __table_args__ = IDS_NEVER_RETURN

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True, index=True)
    plan: Mapped[dict[str, Any]]
    """An `analysis.studies.Plan`."""
    wish: Mapped[Wish] = mapped_column(Text(), default="running")
    """What a person last asked of it. Its status follows from this and from its runs."""
    created_at: Mapped[float] = mapped_column(default=Now())


class StudyRun(Base):
    """One method with one seed. What it found stays here, whatever becomes of the run."""

    __tablename__ = "study_runs"
    __table_args__ = IDS_NEVER_RETURN

    id: Mapped[int] = mapped_column(primary_key=True)
    study_id: Mapped[int] = mapped_column(ForeignKey("studies.id", ondelete="CASCADE"), index=True)
    position: Mapped[int | None]
    """Its turn. None while the plan leaves it out."""
    method: Mapped[str]
    preset: Mapped[str]
    seed: Mapped[int]
    timed: Mapped[bool]
    """Whether it has a time limit, and so needs a machine to itself."""
    run_id: Mapped[int | None] = mapped_column(ForeignKey("runs.id", ondelete="SET NULL"), index=True)
    retry: Mapped[bool] = mapped_column(default=False)
    """Whether its stopped run should be queued again, in its turn."""
    finished: Mapped[bool] = mapped_column(default=False)
    error: Mapped[str | None]
    """Why its run could not be made."""
    machine: Mapped[str | None]
    """The device and cores that last advanced it."""
    settings: Mapped[dict[str, Any]] = mapped_column(deferred=True)
    trail: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)
    """An `analysis.studies.survey.Trail`, until it has finished."""
    findings: Mapped[bytes | None] = mapped_column(deferred=True)
    """An `analysis.studies.findings.Findings`, packed and compressed with zlib."""
