"""Which workers are there."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from leniarium.store.clock import Now
from leniarium.store.models import Worker


def live_workers(session: Session) -> Sequence[Worker]:
    return session.scalars(select(Worker).where(Worker.alive_until > Now()).order_by(Worker.started_at)).all()
