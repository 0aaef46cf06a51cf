"""One generation's evaluations, as leased chunks that any worker may take."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from sqlalchemy import Select, delete, exists, insert, select, update
from sqlalchemy.orm import Session

from leniarium.store.clock import Now
from leniarium.store.leases import Lease
from leniarium.store.models import Chunk, Offer, Run


class Share(NamedTuple):
    offer_id: int
    start: int
    stop: int


def make_offer(session: Session, lease: Lease, device: str, batch: bytes, bounds: Sequence[int]) -> int:
    """Replaces the run's last offer. There is a chunk between each two bounds."""
    connection = session.connection()
    connection.execute(delete(Offer).where(Offer.run_id == lease.run_id, Offer.token <= lease.token))
    offer = {"run_id": lease.run_id, "token": lease.token, "device": device, "batch": batch}
    offer_id = connection.execute(insert(Offer).returning(Offer.id), offer).scalar_one()
    connection.execute(
        insert(Chunk), [{"offer_id": offer_id, "start": a, "stop": b} for a, b in pairwise(bounds)]
    )
    return offer_id


def has_open_chunk(session: Session, device: str) -> bool:
    return session.connection().execute(_open_chunk(device, None)).first() is not None


def take_chunk(
    session: Session, worker_id: str, seconds: float, device: str, offer_id: int | None = None
) -> Share | None:
    """The next chunk that nobody holds, of one offer or of any."""
    connection = session.connection()
    found = connection.execute(
        _open_chunk(device, offer_id).with_for_update(of=Chunk, skip_locked=True)
    ).first()
    if found is None:
        return None
    share = Share(*found)
    chunk = update(Chunk).filter_by(offer_id=share.offer_id, start=share.start)
    connection.execute(chunk.values(worker_id=worker_id, leased_until=Now() + seconds))
    return share


def load_offer(session: Session, offer_id: int) -> tuple[dict[str, Any], bytes] | None:
    """Its run's settings and its batch, unless it has been replaced."""
    found = session.execute(select(Run.settings, Offer.batch).join(Offer).where(Offer.id == offer_id)).first()
    return None if found is None else (found.settings, found.batch)


def hand_in(session: Session, share: Share, outcome: bytes) -> None:
    """Evaluation is pure, so a late or repeated outcome does no harm."""
    chunk = update(Chunk).filter_by(offer_id=share.offer_id, start=share.start)
    session.connection().execute(chunk.values(outcome=outcome))


def collect(session: Session, offer_id: int, starts: Sequence[int]) -> dict[int, bytes]:
    """The outcomes that have been handed in, among those chunks."""
    query = select(Chunk.start, Chunk.outcome).where(Chunk.offer_id == offer_id, Chunk.start.in_(starts))
    return {start: outcome for start, outcome in session.connection().execute(query) if outcome is not None}


def drop_stale_offers(session: Session) -> None:
    current = exists().where(Run.id == Offer.run_id, Run.token == Offer.token)
    session.connection().execute(delete(Offer).where(~current))


def _open_chunk(device: str, offer_id: int | None) -> Select[int, int, int]:
    query = (
        select(Chunk.offer_id, Chunk.start, Chunk.stop)
        .join(Offer)
        .join(Run, (Run.id == Offer.run_id) & (Run.token == Offer.token))
        .where(Offer.device == device, Chunk.outcome.is_(None), Chunk.leased_until < Now())
        .order_by(Chunk.offer_id, Chunk.start)
        .limit(1)
    )
    return query if offer_id is None else query.where(Chunk.offer_id == offer_id)
