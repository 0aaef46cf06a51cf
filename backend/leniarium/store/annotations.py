"""A person's own work: labels, names, notes and stars."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from leniarium.limits import MAX_ID
from leniarium.store.clock import Now
from leniarium.store.database import in_groups
from leniarium.store.listing import missing
from leniarium.store.models import Founder, Label, StoredIndividual


def set_labels(session: Session, labels: Mapping[int, Label | None]) -> dict[int, Label | None]:
    """All or none. Returns the labels as they were."""
    row = StoredIndividual
    before: dict[int, Label | None] = {}
    # Locked in order of id, so that two requests cannot deadlock and pruning cannot come between.
    for group in in_groups(sorted(one for one in labels if 0 < one <= MAX_ID)):
        locked = select(row.id, row.label).where(row.id.in_(group)).order_by(row.id)
        before.update(session.execute(locked.with_for_update(key_share=True)).all())
    if absent := [one for one in labels if one not in before]:
        raise missing(absent[0])
    for label in set(labels.values()):
        for group in in_groups([one for one, wanted in labels.items() if wanted == label]):
            change = update(row).where(row.id.in_(group))
            session.connection().execute(change.values(label=label, labelled_at=Now() if label else None))
    return before


def annotate(session: Session, individual_id: int, fields: Mapping[str, Any]) -> None:
    """`fields` may hold name, note, starred and in_library."""
    if fields and 0 < individual_id <= MAX_ID:
        session.connection().execute(update(StoredIndividual).filter_by(id=individual_id).values(**fields))


def run_labels(session: Session, run_id: int) -> dict[int, Label]:
    """By id, every label on the run's individuals and founders, whether they are elites or not."""
    row = StoredIndividual
    labelled = select(row.id, row.label).where(row.label.is_not(None))
    own = labelled.where(row.run_id == run_id)
    founders = labelled.join(Founder).where(Founder.run_id == run_id)
    return dict(session.execute(own.union_all(founders)).all())  # type: ignore[arg-type]


def names_of(session: Session, ids: Sequence[int]) -> dict[int, str]:
    """Of those that have one."""
    row = StoredIndividual
    named = select(row.id, row.name).where(row.name != "")
    return {
        one: name for group in in_groups(ids) for one, name in session.execute(named.where(row.id.in_(group)))
    }
