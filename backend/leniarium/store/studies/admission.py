"""Queuing a study's runs as workers come free, so that they do not take turns on one."""

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from leniarium.errors import InputError
from leniarium.limits import MAX_ACTIVE_RUNS, MAX_NAME
from leniarium.store.broker import Broker
from leniarium.store.database import Database
from leniarium.store.lifecycle import count_active, create_run, get_run, is_partial, set_status
from leniarium.store.models import ACTIVE, Run
from leniarium.store.studies.tables import Study, StudyRun
from leniarium.store.workers import live_workers

_WANTED = StudyRun.position.is_not(None) & ~StudyRun.finished
_PENDING = _WANTED & StudyRun.error.is_(None) & (StudyRun.run_id.is_(None) | StudyRun.retry)


def admit(database: Database, broker: Broker | None, study_id: int | None = None) -> None:
    """For one study, or for all. Any number of processes may do it at once."""
    with database.read() as session:
        studies = select(Study.id).join(StudyRun).where(Study.wish == "running", _PENDING).distinct()
        ids = session.scalars(studies if study_id is None else studies.where(Study.id == study_id)).all()
        roomy = [one for one in sorted(ids) if _room(session, one) > 0]
    for one in roomy:
        with database.write() as session:
            runs = _admit(session, one)
        if broker:
            for run in runs:
                broker.wake(run.id, run.seq)


def _room(session: Session, study_id: int) -> int:
    """A run for each worker, or one in all where runs are timed."""

    def count() -> Select[int]:
        return select(func.count()).select_from(StudyRun).where(StudyRun.study_id == study_id, _WANTED)

    timed = session.scalar(count().where(StudyRun.timed))
    active = session.execute(count().join(Run).where(Run.status.in_(ACTIVE))).scalar_one()
    width = 1 if timed else max(1, sum(worker.state != "starting" for worker in live_workers(session)))
    return min(width - active, MAX_ACTIVE_RUNS - count_active(session))


def _admit(session: Session, study_id: int) -> list[Run]:
    study = session.get(Study, study_id, with_for_update={"key_share": True})
    if study is None or study.wish != "running":
        return []
    pending = select(StudyRun).where(StudyRun.study_id == study_id, _PENDING).order_by(StudyRun.position)
    rows = session.scalars(pending.limit(max(0, _room(session, study_id)))).all()
    return [run for row in rows if (run := _queue(session, study, row))]


def _queue(session: Session, study: Study, row: StudyRun) -> Run | None:
    from leniarium.search.presets import override_settings

    run = get_run(session, row.run_id, lock=True) if row.run_id else None
    row.retry = False
    if run and not is_partial(run):
        return run if run.status in ACTIVE else set_status(session, run, "queued")
    name = f"{row.method}, seed {row.seed} ({study.name})"[:MAX_NAME]
    try:
        run = create_run(
            session, override_settings(row.settings), preset=row.preset, seed=row.seed, name=name
        )
    except InputError as error:
        row.error = str(error)
        return None
    row.run_id, row.trail = run.id, None
    return run
