"""Starting, stopping and extending runs. After a commit that leaves one queued, call `Broker.wake`."""

import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError
from sqlalchemy import func, insert, select
from sqlalchemy.orm import Session

from leniarium.errors import InputError
from leniarium.limits import MAX_ACTIVE_RUNS, MAX_FOUNDERS, MAX_ID, MAX_NAME, MAX_SEED
from leniarium.store.checkpoints import load_checkpoint
from leniarium.store.clock import Now
from leniarium.store.database import in_groups
from leniarium.store.events import add_event
from leniarium.store.models import ACTIVE, Founder, Run, Status, StoredIndividual
from leniarium.store.studies.surveys import assignment_of
from leniarium.store.weights import load_weights, save_weights

if TYPE_CHECKING:
    from leniarium.search.settings import Settings


class NotFoundError(InputError):
    """There is no such run or individual."""


class ConflictError(InputError):
    """The request does not suit the run's present state."""


def get_run(session: Session, run_id: int, *, lock: bool = False) -> Run:
    # FOR NO KEY UPDATE, which lets others insert rows that refer to the run.
    locking = {"key_share": True} if lock else None
    run = session.get(Run, run_id, with_for_update=locking) if 0 < run_id <= MAX_ID else None
    if run is None:
        raise NotFoundError(f"there is no run {run_id}")
    return run


def settings_of(run: Run) -> "Settings":
    """Another release may have stored settings that this one cannot use."""
    from leniarium.search.settings import Settings

    try:
        return Settings.model_validate(run.settings)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "settings"
        raise ConflictError(
            f"run {run.id} has settings that this release cannot use ({place}: {fault['msg']}); "
            "what it found can still be browsed and downloaded"
        ) from None


def is_partial(run: Run) -> bool:
    """Whether it is being imported or deleted, when its archive changes while `seq` stands still."""
    return run.seq > 0 and run.checkpoint is None


def all_runs(session: Session) -> Sequence[Run]:
    return session.scalars(select(Run).order_by(Run.id)).all()


def check_request(seed: int | None, name: str) -> None:
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise InputError(f"a seed must be from 0 to {MAX_SEED}, got {seed}")
    if len(name) > MAX_NAME or "\0" in name:
        raise InputError(f"a run's name is at most {MAX_NAME} characters, none of them NUL")


def create_run(
    session: Session,
    settings: "Settings",
    *,
    preset: str,
    seed: int | None = None,
    name: str = "",
    founders: Sequence[int] = (),
    original: int | None = None,
) -> Run:
    """A queued run. `founders` are the ids of individuals to breed from. `original` is a run it clones."""
    check_request(seed, name)
    founders = list(dict.fromkeys(founders))
    _check_founders(session, founders)
    _check_room(session)
    weights = weights_for(session, settings, original)
    run = Run(
        name=name,
        preset=preset,
        seed=secrets.randbits(31) if seed is None else seed,
        settings=settings.model_dump(mode="json"),
    )
    session.add(run)
    session.flush()
    if weights:
        save_weights(session, run.id, weights)
    if founders:
        rows = [{"run_id": run.id, "position": i, "individual_id": one} for i, one in enumerate(founders)]
        session.execute(insert(Founder), rows)
    return set_status(session, run, "queued")


def weights_for(session: Session, settings: "Settings", original: int | None = None) -> bytes | None:
    """Those that `weights_from` names, if they fit. A clone takes the very ones that its original took."""
    from leniarium.search.weights import read_weights, weights_of

    if (source := settings.weights_from) is None:
        return None
    weights = None
    if original is not None and get_run(session, original).settings.get("weights_from") == source:
        weights = load_weights(session, original)
    try:
        if weights is None:
            trained, checkpoint = settings_of(get_run(session, source)), load_checkpoint(session, source)
            if checkpoint is None:
                raise InputError("it has not trained yet")
            weights = weights_of(trained, checkpoint)
        read_weights(settings, weights)
    except InputError as error:
        raise InputError(f"cannot start from the weights of run {source}: {error}") from None
    return weights


def pause_run(session: Session, run_id: int) -> Run:
    return _move(session, run_id, "paused", "pause", allowed=ACTIVE)


def cancel_run(session: Session, run_id: int) -> Run:
    return _move(session, run_id, "cancelled", "cancel", allowed=(*ACTIVE, "paused", "failed"))


def resume_run(session: Session, run_id: int) -> Run:
    run = get_run(session, run_id, lock=True)
    if run.status in ACTIVE:
        return run
    _check_room(session)
    return _move(session, run_id, "queued", "resume", allowed=("paused", "failed"))


def extend_run(
    session: Session, run_id: int, *, generations: int | None = None, minutes: float | None = None
) -> Run:
    """Give it that many more generations or minutes. One that had ended is queued again."""
    if generations is None and minutes is None:
        raise InputError("say how many more generations or minutes the run should have")
    if any(more is not None and not more > 0 for more in (generations, minutes)):
        raise InputError("a run can be extended only by more than 0 generations or minutes")
    run = get_run(session, run_id, lock=True)
    if is_partial(run):
        raise ConflictError(f"run {run_id} is partly deleted or partly imported, and can only be deleted")
    if assignment_of(session, run_id):
        raise ConflictError(
            f"run {run_id} must keep the limits of its study, and can be extended once it has finished"
        )
    settings = settings_of(run)
    ended = run.status in ("finished", "cancelled")
    limits: dict[str, Any] = {}
    for name, more, used in (
        ("generations", generations, run.generation),
        ("minutes", minutes, run.seconds / 60),
    ):
        limit = run.settings.get(name)
        if more is not None:
            limits[name] = more + (used if ended or limit is None else limit)
        elif ended:
            limits[name] = None  # or it could stop the run again at once
    try:
        run.settings = settings.model_validate(run.settings | limits).model_dump(mode="json")
    except ValueError as error:
        raise InputError(f"the run cannot be extended that far: {error}") from None
    if ended:
        _check_room(session)
    return set_status(session, run, "queued" if ended or run.status == "running" else run.status, run.error)


def set_status(session: Session, run: Run, status: Status, error: str | None = None) -> Run:
    """Also takes the locked run from its worker, so that it stands still from this moment."""
    run.status, run.error = status, error
    run.token += 1
    run.worker_id = run.leased_until = run.fault = None
    run.attempts = 0
    run.woken_at = session.execute(select(Now())).scalar_one()
    add_event(session, run, "status")
    session.flush()
    return run


def _move(session: Session, run_id: int, status: Status, verb: str, allowed: Sequence[Status]) -> Run:
    run = get_run(session, run_id, lock=True)
    if run.status == status:
        return run
    if run.status not in allowed:
        advice = "; extend it instead" if verb == "resume" else ""
        raise ConflictError(f"cannot {verb} run {run_id}, which is {run.status}{advice}")
    return set_status(session, run, status)


def count_active(session: Session) -> int:
    return session.execute(select(func.count()).where(Run.status.in_(ACTIVE))).scalar_one()


def _check_room(session: Session) -> None:
    if (active := count_active(session)) >= MAX_ACTIVE_RUNS:
        raise ConflictError(f"{active} runs are queued or running, which is the limit; pause or cancel some")


def _check_founders(session: Session, ids: Sequence[int]) -> None:
    if len(ids) > MAX_FOUNDERS:
        raise InputError(f"a run can have at most {MAX_FOUNDERS} founders, got {len(ids)}")
    found: set[int] = set()
    for group in in_groups([one for one in ids if 0 < one <= MAX_ID]):
        wanted = select(StoredIndividual.id).where(StoredIndividual.id.in_(group))
        found.update(session.scalars(wanted.with_for_update(read=True, key_share=True)))
    if missing := [one for one in ids if one not in found]:
        raise NotFoundError(f"there is no individual {missing[0]} to breed from")
