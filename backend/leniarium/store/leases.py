"""Who may advance a run."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import Session

from leniarium.store.clock import Now
from leniarium.store.events import add_event
from leniarium.store.lifecycle import set_status
from leniarium.store.models import ACTIVE, Run

MAX_ATTEMPTS = 5
SILENCE = "its worker stopped answering, which running out of memory can cause"


@dataclass(frozen=True)
class Lease:
    run_id: int
    seq: int
    token: int


def is_waiting() -> ColumnElement[bool]:
    """Of a run: it wants a worker, and holds none."""
    return Run.status.in_(ACTIVE) & (func.coalesce(Run.leased_until, 0) < Now())


def claim(session: Session, run_id: int, seq: int, worker_id: str, seconds: float) -> Run | None:
    """The run, now leased for slice `seq`. None if that slice is done, taken or not wanted."""
    run: Run | None = session.scalar(
        update(Run)
        .where(Run.id == run_id, Run.seq == seq, is_waiting())
        .values(
            token=Run.token + 1, attempts=Run.attempts + 1, worker_id=worker_id, leased_until=Now() + seconds
        )
        .returning(Run),
        execution_options={"synchronize_session": False, "populate_existing": True},
    )
    if run is None:
        return None
    if run.attempts > MAX_ATTEMPTS:
        set_status(session, run, "failed", f"Stopped after {MAX_ATTEMPTS} attempts: {run.fault or SILENCE}")
        return None
    run.fault = None
    if run.status == "queued":
        run.status = "running"
        add_event(session, run, "status")
    return run


def holds(session: Session, lease: Lease) -> bool:
    return session.scalar(select(Run.token).filter_by(id=lease.run_id)) == lease.token


def fenced(session: Session, lease: Lease) -> Run | None:
    """The run, locked, unless it has been stopped or given to another worker."""
    query = select(Run).filter_by(id=lease.run_id, seq=lease.seq, token=lease.token)
    return session.scalar(query.with_for_update(key_share=True))


def release(session: Session, worker_id: str) -> None:
    """Let go of the worker's run, with nothing wrong."""
    _let_go(session, worker_id, attempts=0)


def abandon(session: Session, worker_id: str, fault: str) -> None:
    """Let go of the worker's run after an attempt that counts against it."""
    _let_go(session, worker_id, fault=fault)


def fail(session: Session, lease: Lease, cause: str) -> None:
    if run := fenced(session, lease):
        set_status(session, run, "failed", cause)


def _let_go(session: Session, worker_id: str, **values: Any) -> None:
    held = update(Run).where(Run.status == "running", Run.worker_id == worker_id)
    session.connection().execute(
        held.values(token=Run.token + 1, worker_id=None, leased_until=None, **values)
    )
