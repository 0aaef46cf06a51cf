"""Who descends from whom."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from leniarium.store.models import Parentage


def parents_of(session: Session, individual_id: int) -> list[int]:
    parents = select(Parentage.parent_id).filter_by(child_id=individual_id).order_by(Parentage.position)
    return list(session.scalars(parents))


def line_of(session: Session, individual_id: int, limit: int) -> dict[int, list[int]]:
    """The individual, its first parent, that one's first parent and so on, each with all its parents."""
    line = {individual_id: (parents := parents_of(session, individual_id))}
    while parents and len(line) < limit and parents[0] not in line:
        ancestor = parents[0]
        line[ancestor] = parents = parents_of(session, ancestor)
    return line
