"""The Celery tasks, and the loop that takes them from the broker."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import SQLAlchemyError

from leniarium.store.broker import ADVANCE, ASSIST, Broker
from leniarium.store.database import Database
from leniarium_worker.assisting import Assistant
from leniarium_worker.driver import Driver
from leniarium_worker.faults import describe
from leniarium_worker.presence import Presence

log = logging.getLogger(__name__)


def consume(database: Database, broker: Broker, presence: Presence) -> None:
    """Run tasks for ever. The pool is solo, since CUDA and numba's threads do not survive a fork."""
    driver, assistant = Driver(database, broker, presence), Assistant(database, presence)

    def advance(run_id: int, seq: int) -> None:
        with _surviving_outages():
            driver.advance(run_id, seq)

    def assist() -> None:
        with _surviving_outages():
            assistant.assist()

    app = broker.celery
    app.set_current()  # the pool looks its tasks up there
    app.task(advance, name=ADVANCE, shared=False)
    app.task(assist, name=ASSIST, shared=False)
    worker = app.WorkController(
        hostname=f"leniarium@{presence.id}",
        pool_cls="solo",
        concurrency=1,
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
        ready_callback=lambda _: presence.set_state("idle"),
    )
    worker.start()
    raise RuntimeError(f"Celery gave up, with status {worker.exitcode}")


@contextmanager
def _surviving_outages() -> Iterator[None]:
    try:
        yield
    except SQLAlchemyError as error:
        log.warning("Dropped a wake-up call, which will be sent again: %s", describe(error))
