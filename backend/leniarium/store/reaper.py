"""The thread that resends lost wake-up calls, queues the runs of studies, and tidies up."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import func, select, update

from leniarium.store.broker import Broker
from leniarium.store.clock import Now
from leniarium.store.database import Database
from leniarium.store.leases import is_waiting
from leniarium.store.models import Run
from leniarium.store.offers import drop_stale_offers
from leniarium.store.outages import Outages
from leniarium.store.pruning import prune
from leniarium.store.studies.admission import admit
from leniarium.store.workers import forget_lost_workers, live_workers

TICK_SECONDS = 0.5
RESEND_SECONDS = 2.0
SWEEP_SECONDS = 60.0


def resend(database: Database, broker: Broker) -> None:
    """Wake the runs that have waited longest, one for each worker, so that messages never pile up."""
    with database.read() as session:
        workers = sum(worker.state != "starting" for worker in live_workers(session))
        waiting = session.execute(
            select(Run.id, Run.seq, Run.woken_at < Now() - RESEND_SECONDS)
            .where(is_waiting())
            .order_by(func.coalesce(Run.advanced_at, Run.created_at))
            .limit(workers)
        ).all()
    for run_id, seq, overdue in waiting:
        if overdue:
            with database.write(durable=False) as session:
                session.connection().execute(update(Run).filter_by(id=run_id).values(woken_at=Now()))
            broker.wake(run_id, seq)


@contextmanager
def reaping(database: Database, broker: Broker) -> Iterator[None]:
    """Any number of processes may reap at once."""
    stop = threading.Event()
    thread = threading.Thread(target=_reap, args=(database, broker, stop), name="reaper", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(timeout=0.5)


def _reap(database: Database, broker: Broker, stop: threading.Event) -> None:
    swept, outages = time.monotonic(), Outages()
    while not stop.wait(TICK_SECONDS):
        with outages:
            resend(database, broker)
            admit(database, broker)
            until = time.monotonic() + TICK_SECONDS / 10
            while prune(database) and time.monotonic() < until:
                pass
            if time.monotonic() - swept > SWEEP_SECONDS:
                swept = time.monotonic()
                with database.write(durable=False) as session:
                    drop_stale_offers(session)
                    forget_lost_workers(session)
