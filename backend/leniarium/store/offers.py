"""One generation's evaluations, as leased chunks that any worker may take.

Workers wait on these statements many times a generation, so they are built once, and skip the ORM.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, exists, insert, select, update
from sqlalchemy.orm import Session

from leniarium.store.clock import Now
from leniarium.store.leases import Lease
from leniarium.store.models import Chunk, Offer, Run


class Share(NamedTuple):
    offer_id: int
    start: int


_OPEN = (
    select(Chunk.offer_id, Chunk.start)
    .join(Offer)
    .join(Run, (Run.id == Offer.run_id) & (Run.token == Offer.token))
    .where(Offer.device == bindparam("device"), Chunk.outcome.is_(None), Chunk.leased_until < Now())
    .order_by(Chunk.offer_id, Chunk.start)
    .limit(1)
)
_LOCK_OF_ANY = _OPEN.with_for_update(of=Chunk, skip_locked=True)
_LOCK_OF_ONE = _LOCK_OF_ANY.where(Chunk.offer_id == bindparam("offer"))
_IS_SHARE = (Chunk.offer_id == bindparam("offer")) & (Chunk.start == bindparam("first"))
_LEASE = (
    update(Chunk)
    .where(_IS_SHARE)
    .values(worker_id=bindparam("worker"), leased_until=Now() + bindparam("seconds"))
)
_HAND_IN = update(Chunk).where(_IS_SHARE).values(outcome=bindparam("data"), candidates=b"")
_CANDIDATES = select(Chunk.candidates).where(_IS_SHARE)
_OUTCOMES = select(Chunk.start, Chunk.outcome).where(
    Chunk.offer_id == bindparam("offer"), Chunk.start.in_(bindparam("starts")), Chunk.outcome.is_not(None)
)


def make_offer(session: Session, lease: Lease, device: str, batch: bytes, chunks: Mapping[int, bytes]) -> int:
    """Replaces the run's last offer. `chunks` holds each one's candidates, by the number of its first."""
    connection = session.connection()
    connection.execute(delete(Offer).where(Offer.run_id == lease.run_id, Offer.token <= lease.token))
    offer = {"run_id": lease.run_id, "token": lease.token, "device": device, "batch": batch}
    offer_id = connection.execute(insert(Offer).returning(Offer.id), offer).scalar_one()
    rows = [{"offer_id": offer_id, "start": start, "candidates": data} for start, data in chunks.items()]
    connection.execute(insert(Chunk), rows)
    return offer_id


def has_open_chunk(session: Session, device: str) -> bool:
    return session.connection().execute(_OPEN, {"device": device}).first() is not None


def take_chunk(
    session: Session, worker_id: str, seconds: float, device: str, offer_id: int | None = None
) -> Share | None:
    """The next chunk that nobody holds, of one offer or of any."""
    connection = session.connection()
    query = _LOCK_OF_ANY if offer_id is None else _LOCK_OF_ONE
    found = connection.execute(query, {"device": device, "offer": offer_id}).first()
    if found is None:
        return None
    share = Share(*found)
    connection.execute(
        _LEASE, {"offer": share.offer_id, "first": share.start, "worker": worker_id, "seconds": seconds}
    )
    return share


def load_offer(session: Session, offer_id: int) -> tuple[dict[str, Any], bytes] | None:
    """Its run's settings and its batch, unless it has been replaced."""
    query = select(Run.settings, Offer.batch).join(Offer).where(Offer.id == offer_id)
    found = session.connection().execute(query).first()
    return None if found is None else (found.settings, found.batch)


def load_candidates(session: Session, share: Share) -> bytes | None:
    """None once the chunk is done or gone."""
    return session.connection().scalar(_CANDIDATES, {"offer": share.offer_id, "first": share.start}) or None


def hand_in(session: Session, share: Share, outcome: bytes) -> None:
    """Evaluation is pure, so a late or repeated outcome does no harm."""
    session.connection().execute(_HAND_IN, {"offer": share.offer_id, "first": share.start, "data": outcome})


def collect(session: Session, offer_id: int, starts: Sequence[int]) -> dict[int, bytes]:
    """The outcomes that have been handed in, among those chunks."""
    found = session.connection().execute(_OUTCOMES, {"offer": offer_id, "starts": starts})
    return {row.start: row.outcome for row in found}


def drop_stale_offers(session: Session) -> None:
    current = exists().where(Run.id == Offer.run_id, Run.token == Offer.token)
    session.connection().execute(delete(Offer).where(~current))
