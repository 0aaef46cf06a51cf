"""Which workers are there, and what there is for them to do."""

import socket
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from leniarium.store.clock import Now
from leniarium.store.leases import abandon, is_waiting
from leniarium.store.models import Chunk, Run, Worker


@dataclass(frozen=True)
class Demand:
    waiting: int
    """Runs that want a worker."""
    queued: int
    """Those of them that a person has just started or resumed."""
    spare: int
    """Workers that hold no run."""


def live_workers(session: Session) -> Sequence[Worker]:
    return session.scalars(select(Worker).where(Worker.alive_until > Now()).order_by(Worker.started_at)).all()


def spare_workers(session: Session) -> list[Worker]:
    return [worker for worker in live_workers(session) if worker.state in ("idle", "assisting")]


def demand(session: Session) -> Demand:
    counts = select(func.count(), func.count().filter(Run.status == "queued")).where(is_waiting())
    waiting, queued = session.execute(counts).one()
    return Demand(waiting, queued, len(spare_workers(session)) if waiting else 0)


def heartbeat(session: Session, worker: Worker, seconds: float) -> None:
    """Say that the worker is there, and renew the leases of the work that it is doing."""
    until = session.execute(select(Now())).scalar_one() + seconds
    worker.alive_until = until
    session.merge(worker)
    if worker.state == "advancing":
        held = update(Run).where(Run.status == "running", Run.worker_id == worker.id)
        session.connection().execute(held.values(leased_until=until))
    elif worker.state != "assisting":
        return
    chunks = update(Chunk).where(Chunk.worker_id == worker.id, Chunk.outcome.is_(None))
    session.connection().execute(chunks.values(leased_until=until))


def remove_worker(session: Session, worker_id: str) -> None:
    session.execute(delete(Worker).filter_by(id=worker_id))


def bury_worker(session: Session, pid: int, fault: str) -> None:
    """For a process of this machine that has died, so that its run need not wait out the lease."""
    for worker_id in session.scalars(select(Worker.id).filter_by(host=socket.gethostname(), pid=pid)).all():
        abandon(session, worker_id, fault)
        remove_worker(session, worker_id)


def forget_lost_workers(session: Session) -> None:
    session.connection().execute(delete(Worker).where(Worker.alive_until < Now() - 60))
