"""Deleting the individuals that nothing needs, so that the disk holds what is kept and not what was tried.

Each is looked at once, when its time is up, and again when a child of its own goes.
So the work follows what changed, whatever the size of the store.
"""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, delete, exists, func, select, update
from sqlalchemy.orm import Session

from leniarium.store.clock import Now
from leniarium.store.database import Database, in_groups
from leniarium.store.grids import drop_unused_grids
from leniarium.store.models import Elite, Founder, Parentage
from leniarium.store.models import StoredIndividual as Row

GROUP = 200


def is_marked() -> ColumnElement[bool]:
    """Of an individual: it has a label, a star, a name or a note."""
    return Row.label.is_not(None) | Row.starred | (Row.name != "") | (Row.note != "")


def is_annotated() -> ColumnElement[bool]:
    """Of an individual: it carries a person's work."""
    return is_marked() | Row.in_library


def schedule_pruning(session: Session, ids: Sequence[int], seconds: float) -> None:
    """For no sooner than `seconds` from now."""
    for group in in_groups(ids):
        sooner = update(Row).where(Row.id.in_(group), func.coalesce(Row.prune_at, 0) < Now() + seconds)
        session.connection().execute(sooner.values(prune_at=Now() + seconds))


def prune(database: Database) -> int:
    """Look at one group of those that are due, in one short transaction. Gives how many that was."""
    with database.read() as session:
        now = session.execute(select(Now())).scalar_one()
        due = select(Row.id).where(Row.prune_at <= now).order_by(Row.prune_at).limit(GROUP)
        if session.scalar(due) is None:
            return 0
    with database.write(durable=False) as session:
        ids = session.scalars(due.with_for_update(skip_locked=True)).all()
        needed = (
            is_annotated()
            | exists().where(Elite.individual_id == Row.id)
            | exists().where(Founder.individual_id == Row.id)
            | exists().where(Parentage.parent_id == Row.id)
        )
        unneeded = session.scalars(select(Row.id).where(Row.id.in_(ids), ~needed)).all()
        session.connection().execute(update(Row).where(Row.id.in_(ids)).values(prune_at=None))
        erase(session, unneeded)
    return len(ids)


def erase(session: Session, ids: Sequence[int]) -> None:
    """Delete a group of individuals, none a parent of any outside it, with the grids that only they use."""
    connection = session.connection()
    parents = connection.scalars(
        delete(Parentage).where(Parentage.child_id.in_(ids)).returning(Parentage.parent_id)
    )
    parent_ids = sorted(set(parents))
    grids = connection.execute(
        delete(Row).where(Row.id.in_(ids)).returning(Row.start_hash, Row.body_hash)
    ).all()
    drop_unused_grids(session, (name for pair in grids for name in pair))
    schedule_pruning(session, parent_ids, 0)
