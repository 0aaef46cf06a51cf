"""Giving a timed run of a study its machine. Workers on one host share its cores, so the others stand by."""

import re
import socket

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from leniarium.store.clock import Now
from leniarium.store.models import Run, Worker
from leniarium.store.studies.tables import StudyRun
from leniarium.store.workers import live_workers

_IS_TIMED = StudyRun.timed & ~StudyRun.finished


def describe_machine(device: str, cores: int) -> str:
    """Without a card's number."""
    return f"{re.sub(':[0-9]+', '', device)}, {cores} {'core' if cores == 1 else 'cores'}"


def is_reserved(session: Session, worker_id: str) -> bool:
    """Whether another worker on this host holds a timed run."""
    held = exists().where(
        Worker.host == socket.gethostname(),
        Worker.id != worker_id,
        Run.status == "running",
        Run.worker_id == Worker.id,
        Run.leased_until > Now(),
        StudyRun.run_id == Run.id,
        _IS_TIMED,
    )
    return bool(session.scalar(select(held)))


def is_quiet(session: Session, worker_id: str) -> bool:
    """Whether every other worker on this host is idle. One that is starting may be compiling."""
    here = socket.gethostname()
    return all(
        one.state == "idle" for one in live_workers(session) if one.host == here and one.id != worker_id
    )


def may_claim(session: Session, run_id: int, worker_id: str) -> bool:
    """A timed run goes to the kind of machine that its study began on, as long as there is one."""
    study_id = session.scalar(select(StudyRun.study_id).where(StudyRun.run_id == run_id, _IS_TIMED))
    if study_id is None:
        return not is_reserved(session, worker_id)
    # So that two workers cannot both reserve the host, and each wait for the other.
    here = select(Worker.id).filter_by(host=socket.gethostname()).order_by(Worker.id)
    session.execute(here.with_for_update())
    used = select(StudyRun.machine).where(StudyRun.study_id == study_id, StudyRun.position.is_not(None))
    first = session.scalar(used.where(StudyRun.machine.is_not(None)).order_by(StudyRun.position).limit(1))
    alike = [one.id for one in live_workers(session) if describe_machine(one.device, one.cores) == first]
    return (not alike or worker_id in alike) and not is_reserved(session, worker_id)
