"""The library: the individuals that a person keeps, whatever becomes of their runs."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from leniarium.store.annotations import annotate
from leniarium.store.database import in_groups
from leniarium.store.deletion import delete_individual
from leniarium.store.individuals import Encoded, add_individuals
from leniarium.store.listing import get_card
from leniarium.store.models import StoredIndividual
from leniarium.store.pruning import schedule_pruning


def shelve(session: Session, encoded: Sequence[Encoded]) -> tuple[list[int], list[int]]:
    """The id of each, and the ids that are new. One with the rule, cells and name of another is that one."""
    row = StoredIndividual
    known = {}
    shelved = select(row.id, row.start_hash, row.name, row.record).where(row.in_library)
    for group in in_groups(list({one.columns["start_hash"] for one in encoded})):
        for found in session.execute(shelved.where(row.start_hash.in_(group))):
            known[found.start_hash, found.name, repr(found.record["rule"])] = found.id
    keys = [
        (one.columns["start_hash"], one.columns["name"], repr(one.columns["record"]["rule"]))
        for one in encoded
    ]
    fresh = {key: one for key, one in zip(keys, encoded, strict=True) if key not in known}
    added = add_individuals(session, list(fresh.values()))
    known.update(zip(fresh, added, strict=True))
    return [known[key] for key in keys], added


def unshelve(session: Session, individual_id: int) -> None:
    """One that has a run stays in it. Any other is deleted, unless something descends from it."""
    if get_card(session, individual_id).run_id is None:
        delete_individual(session, individual_id)
    else:
        annotate(session, individual_id, {"in_library": False})
        schedule_pruning(session, [individual_id], 0)
