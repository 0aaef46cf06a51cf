"""Stored individuals as the API shows them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row
from sqlalchemy.orm import Session

from leniarium.api.schemas.individuals import Card, Individual
from leniarium.store.lineage import parents_of
from leniarium.store.listing import get_card, load_cards


def card_fields(row: Row[*tuple[Any, ...]]) -> dict[str, Any]:
    return {**row.record, **row._mapping, "individual_id": row.id}


def cards(session: Session, ids: Sequence[int], run_id: int | None = None) -> dict[int, Card]:
    """By id, in the order asked. One that has been pruned meanwhile is left out."""
    return {row.id: Card.model_validate(card_fields(row)) for row in load_cards(session, ids, run_id)}


def individual(session: Session, individual_id: int) -> Individual:
    fields = card_fields(get_card(session, individual_id))
    return Individual.model_validate(fields | {"parents": parents_of(session, individual_id)})
