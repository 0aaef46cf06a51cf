"""Starting, changing and stopping studies. After a commit that leaves one running, call `admit`."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError
from sqlalchemy import delete, select
from sqlalchemy.orm import Session, undefer

from leniarium.analysis.studies.plan import Plan
from leniarium.search.settings import Settings
from leniarium.store.lifecycle import ConflictError, get_run, set_status, weights_for
from leniarium.store.models import ACTIVE, Run, Status
from leniarium.store.studies.states import find_study, get_study, members_of, status_of
from leniarium.store.studies.tables import Study, StudyRun


def create_study(session: Session, plan: Plan) -> Study:
    _check_name(session, plan.name)
    study = Study(name=plan.name, plan=plan.model_dump(mode="json"))
    session.add(study)
    session.flush()
    return revise_study(session, study.id, plan)


def revise_study(session: Session, study_id: int, plan: Plan) -> Study:
    """Give it this plan, and set it going.

    A run with the same settings and seed is kept, whatever its method is now called. One that the plan no
    longer has is set aside, and counts again if a later plan has it.
    """
    study, methods = get_study(session, study_id, lock=True), plan.settings()
    if plan.name != study.name:
        _check_name(session, plan.name)
    study.name, study.plan = plan.name, plan.model_dump(mode="json")
    rows = session.scalars(
        select(StudyRun).filter_by(study_id=study.id).options(undefer(StudyRun.settings))
    ).all()
    known: defaultdict[tuple[str, int], list[StudyRun]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: (not row.finished, row.id)):
        known[_identity(row.settings), row.seed].append(row)

    dumped = {method: settings.model_dump(mode="json") for method, settings in methods.items()}
    identities = {method: _identity(settings) for method, settings in dumped.items()}
    # Seed by seed, so that a study that is cut short is balanced, and a machine's drift falls on all alike.
    wanted = [(seed, method) for seed in plan.seeds for method in methods]
    found = [same.pop(0) if (same := known[identities[method], seed]) else None for seed, method in wanted]
    for method in {method for (_, method), kept in zip(wanted, found, strict=True) if kept is None}:
        _check_weights(session, methods[method])
    unwanted = [row for same in known.values() for row in same]
    _stop(
        session,
        study,
        "paused",
        ACTIVE,
        StudyRun.id.in_([row.id for row in unwanted if row.position is not None]),
    )
    for row in unwanted:
        row.position = None
        if row.run_id is None and not row.finished:
            session.delete(row)
    for position, ((seed, method), kept) in enumerate(zip(wanted, found, strict=True)):
        timed = methods[method].minutes is not None
        row = kept or StudyRun(study_id=study.id, seed=seed, settings=dumped[method], timed=timed)
        row.position, row.method, row.preset = position, method, plan.preset_of(method)
        session.add(row)
    session.flush()
    return resume_study(session, study.id)


def resume_study(session: Session, study_id: int) -> Study:
    """Its paused, failed and cancelled runs go on from their checkpoints, each in its turn."""
    study = get_study(session, study_id, lock=True)
    study.wish = "running"
    for member in members_of(session, study.id):
        if member.stage in ("paused", "failed", "cancelled"):
            member.row.retry, member.row.error = True, None
    session.flush()
    return study


def pause_study(session: Session, study_id: int) -> Study:
    study = _steerable(session, study_id, "pause", (*ACTIVE, "paused"))
    study.wish = "paused"
    _stop(session, study, "paused", ACTIVE)
    return study


def cancel_study(session: Session, study_id: int) -> Study:
    study = _steerable(session, study_id, "cancel", (*ACTIVE, "paused", "cancelled"))
    study.wish = "cancelled"
    _stop(session, study, "cancelled", (*ACTIVE, "paused"))
    return study


def delete_study(session: Session, study_id: int) -> None:
    """Its runs stay, with their labels. Those that were under way are cancelled."""
    _stop(session, get_study(session, study_id, lock=True), "cancelled", ACTIVE)
    session.connection().execute(delete(Study).filter_by(id=study_id))


def _steerable(session: Session, study_id: int, verb: str, allowed: tuple[Status, ...]) -> Study:
    study = get_study(session, study_id, lock=True)
    if (status := status_of(study, members_of(session, study.id))) not in allowed:
        raise ConflictError(f"cannot {verb} study {study_id}, which is {status}")
    return study


def _stop(session: Session, study: Study, status: Status, among: tuple[Status, ...], *which: Any) -> None:
    query = select(Run).join(StudyRun).where(StudyRun.study_id == study.id, ~StudyRun.finished, *which)
    query = query.where(Run.status.in_(among)).with_for_update(of=Run, key_share=True)
    for run in session.scalars(query.execution_options(populate_existing=True)).all():
        set_status(session, run, status)


def _check_name(session: Session, name: str) -> None:
    if other := find_study(session, name):
        raise ConflictError(
            f"study {other.id} is already called {name!r}; change that one, or choose another name"
        )


def _check_weights(session: Session, settings: Settings) -> None:
    """Refused now, and not as the cause of every failed run. Each run copies them only in its turn."""
    weights_for(session, settings)
    if settings.weights_from and get_run(session, settings.weights_from).status in ACTIVE:
        raise ConflictError(
            f"run {settings.weights_from} is still training, so each seed would start from other weights; "
            "pause it, or let it finish"
        )


def _identity(settings: Mapping[str, Any]) -> str:
    """Read by this release, so that a setting that was added since has its default."""
    try:
        return Settings.model_validate(settings).model_dump_json(exclude={"description"})
    except ValidationError:
        return ""
