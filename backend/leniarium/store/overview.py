"""Reading runs: their list, their history and their events."""

from collections.abc import Collection, Sequence

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from leniarium.store.clock import Now
from leniarium.store.models import Event, Founder, Milestone, Run, StoredIndividual


def newest_runs(session: Session, limit: int, before: int | None = None) -> Sequence[Run]:
    query = select(Run).order_by(Run.id.desc()).limit(limit)
    return session.scalars(query if before is None else query.where(Run.id < before)).all()


def run_names(session: Session, ids: Collection[int]) -> dict[int, str]:
    named = select(Run.id, Run.name, Run.preset).where(Run.id.in_(ids))
    return {one: name or f"{preset} {one}" for one, name, preset in session.execute(named)}


def founders_of(session: Session, run_ids: Collection[int]) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {one: [] for one in run_ids}
    query = select(Founder.run_id, Founder.individual_id).where(Founder.run_id.in_(run_ids))
    for run_id, individual_id in session.execute(query.order_by(Founder.position)):
        found[run_id].append(individual_id)
    return found


def milestones(session: Session, run_id: int) -> Sequence[Milestone]:
    return session.scalars(select(Milestone).filter_by(run_id=run_id).order_by(Milestone.seq)).all()


def current_time(session: Session) -> float:
    return session.execute(select(Now())).scalar_one()


def count_individuals(session: Session, run_id: int) -> tuple[int, int]:
    """How many the run has stored, and how many of them have a name, a note or a star."""
    row = StoredIndividual
    annotated = func.count().filter(or_(row.starred, row.name != "", row.note != ""))
    total, marked = session.execute(select(func.count(), annotated).where(row.run_id == run_id)).one()
    return total, marked


def event_heads(session: Session, run_ids: Collection[int]) -> dict[int, tuple[int, str]]:
    """By id, each run's last event and its status. A deleted run is left out."""
    heads = select(Run.id, Run.last_event, Run.status).where(Run.id.in_(run_ids))
    return {one: (last, status) for one, last, status in session.execute(heads)}


def events_after(session: Session, run_id: int, number: int) -> Sequence[Event]:
    later = select(Event).where(Event.run_id == run_id, Event.number > number)
    return session.scalars(later.order_by(Event.number)).all()
