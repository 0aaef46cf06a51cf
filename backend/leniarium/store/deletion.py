"""Deleting runs and individuals, without breaking anything that descends from them."""

from collections import Counter

from sqlalchemy import ColumnElement, delete, exists, select, update
from sqlalchemy.orm import Session, aliased

from leniarium.limits import MAX_ID
from leniarium.store.database import Database
from leniarium.store.individuals import founder_ids
from leniarium.store.lifecycle import ConflictError, NotFoundError, get_run, set_status
from leniarium.store.models import Elite, Founder, Parentage, Run
from leniarium.store.models import StoredIndividual as Row
from leniarium.store.pruning import GROUP, erase, schedule_pruning


def labels_lost(session: Session, run_id: int) -> dict[str, int]:
    """How many of each label would go with the run."""
    get_run(session, run_id)
    survivors = _survivors(session, run_id)
    labelled = session.execute(select(Row.id, Row.label).where(Row.run_id == run_id, Row.label.is_not(None)))
    return dict(Counter(str(label) for one, label in labelled if one not in survivors))


def delete_run(database: Database, run_id: int) -> None:
    """Its individuals go too, except those in the library and those that others descend from.

    It takes many short transactions, so that no label waits. If it is cut short, delete the run again.
    """
    with database.write() as session:
        run = get_run(session, run_id, lock=True)
        if run.status != "cancelled":
            set_status(session, run, "cancelled")
        run.checkpoint, run.progress, run.generation, run.seq = None, None, 0, run.seq + 1
        session.connection().execute(delete(Elite).filter_by(run_id=run_id))
    while True:
        with database.write(durable=False) as session:
            # Newest first, so that a child goes before its parents.
            ids = session.scalars(
                select(Row.id)
                .filter_by(run_id=run_id)
                .order_by(Row.key.desc())
                .limit(GROUP)
                .with_for_update()
            ).all()
            if not ids:
                break
            survivors = _survivors(session, run_id, Row.id.in_(ids))
            session.connection().execute(
                update(Row).where(Row.id.in_(survivors & set(ids))).values(run_id=None)
            )
            erase(session, [one for one in ids if one not in survivors])
    with database.write() as session:
        founders = founder_ids(session, run_id)
        session.connection().execute(delete(Run).filter_by(id=run_id))
        schedule_pruning(session, founders, 0)


def delete_individual(session: Session, individual_id: int) -> None:
    """Delete one that belongs to no run. If others descend from it, it only leaves the library."""
    row = session.get(Row, individual_id, with_for_update=True) if 0 < individual_id <= MAX_ID else None
    if row is None:
        raise NotFoundError(f"there is no individual {individual_id}")
    if row.run_id is not None:
        raise ConflictError(f"individual {individual_id} belongs to run {row.run_id}; delete the run instead")
    bred_from = exists().where(Parentage.parent_id == row.id) | exists().where(
        Founder.individual_id == row.id
    )
    if session.scalar(select(bred_from)):
        row.in_library = False
    else:
        erase(session, [row.id])


def _survivors(session: Session, run_id: int, *among: ColumnElement[bool]) -> set[int]:
    """The run's individuals that something outside it needs, and their ancestors in it."""
    child = aliased(Row)
    wanted = (
        Row.in_library
        | exists().where(Founder.individual_id == Row.id)
        | exists().where(
            Parentage.parent_id == Row.id,
            child.id == Parentage.child_id,
            child.run_id.is_distinct_from(run_id),
        )
    )
    ours = among or (Row.run_id == run_id,)
    line = select(Row.id).where(*ours, wanted).cte(recursive=True)
    line = line.union(select(Parentage.parent_id).join(line, line.c.id == Parentage.child_id))
    return set(session.scalars(select(line.c.id)))
