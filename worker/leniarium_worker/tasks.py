"""The Celery tasks, and the loop that takes them from the broker."""

from leniarium.store.broker import ADVANCE, ASSIST, Broker
from leniarium.store.database import Database
from leniarium.store.outages import Outages
from leniarium_worker.acknowledging import forgive_lost_acknowledgements
from leniarium_worker.assisting import Assistant
from leniarium_worker.driver import Driver
from leniarium_worker.presence import Presence


def consume(database: Database, broker: Broker, presence: Presence) -> None:
    """Run tasks for ever. The pool is solo, since CUDA and numba's threads do not survive a fork."""
    driver, assistant = Driver(database, broker, presence), Assistant(database, presence)
    outages = Outages()  # a wake-up call that is dropped will be sent again

    def advance(run_id: int, seq: int) -> None:
        with outages:
            driver.advance(run_id, seq)

    def assist() -> None:
        with outages:
            assistant.assist()

    forgive_lost_acknowledgements()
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
