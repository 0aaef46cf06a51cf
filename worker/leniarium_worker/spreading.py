"""One run's evaluations, spread over the workers that have no run of their own.

The worker that holds the run offers each generation in chunks, takes chunks like any other, and goes on
once all are in. It has the search in memory, so no checkpoint is written or read between generations.
"""

import logging
import time

from leniarium.search.evaluation import evaluate
from leniarium.search.packing import pack, unpack
from leniarium.search.settings import Settings

from leniarium.search.report import Batch, Outcome
from leniarium.store import offers
from leniarium.store.broker import Broker
from leniarium.store.database import Database
from leniarium.store.leases import Lease
from leniarium.store.offers import Share
from leniarium.store.workers import demand, spare_workers
from leniarium_worker.devices import kind_of
from leniarium_worker.faults import describe
from leniarium_worker.presence import Presence

POLL_SECONDS = 0.005
LINGER_SECONDS = 5.0
"""How long an assistant waits for the next generation, which saves it the broker's delay."""

log = logging.getLogger(__name__)


def chunk_bounds(candidates: int, workers: int) -> list[int]:
    """Guided self-scheduling: big chunks, which cost least, then small ones, so that all end together."""
    smallest = max(2, candidates // (16 * workers))
    bounds = [0]
    while (left := candidates - bounds[-1]) > 0:
        bounds.append(bounds[-1] + min(left, max(smallest, 2 * left // (3 * workers))))
    return bounds


class Spreader:
    def __init__(self, database: Database, broker: Broker, presence: Presence) -> None:
        self._database, self._broker, self._presence = database, broker, presence
        self._device, self._kind = presence.device, kind_of(presence.device)
        self._called_at = -LINGER_SECONDS

    def evaluate(self, lease: Lease, settings: Settings, batch: Batch) -> list[Outcome]:
        """The batch's outcomes in order. With no worker to spare, this costs one small query."""
        with self._database.read() as session:
            spare = [
                worker.state
                for worker in spare_workers(session)
                if worker.id != self._presence.id and kind_of(worker.device) == self._kind
            ]
        bounds = chunk_bounds(len(batch.candidates), len(spare) + 1)
        if not spare or len(bounds) < 3:
            return [evaluate(settings, batch, device=self._device)]

        began, packed = time.monotonic(), pack(batch)
        with self._database.write(durable=False) as session:
            offer_id = offers.make_offer(session, lease, self._kind, packed, bounds)
        self._call_for_help(spare.count("idle"))
        outcomes = {}
        while share := self._take(offer_id):
            outcomes[share.start] = evaluate(
                settings, batch.chunk(share.start, share.stop), device=self._device
            )

        # An assistant may be dead or frozen. Doing its chunk over is quicker than waiting out its lease.
        deadline = time.monotonic() + max(1.0, time.monotonic() - began)
        while missing := [start for start in bounds[:-1] if start not in outcomes]:
            with self._database.read() as session:
                arrived = offers.collect(session, offer_id, missing)
            outcomes.update((start, unpack(Outcome, data)) for start, data in arrived.items())
            if arrived:
                continue
            if time.monotonic() > deadline:
                chunk = batch.chunk(missing[0], bounds[bounds.index(missing[0]) + 1])
                outcomes[missing[0]] = evaluate(settings, chunk, device=self._device)
            else:
                time.sleep(POLL_SECONDS)
        return [outcomes[start] for start in bounds[:-1]]

    def assist(self) -> None:
        """Evaluate chunks of any run, until none comes or a run needs a worker of its own."""
        loaded: tuple[int, Settings, Batch] | None = None
        busy_at = time.monotonic()
        with self._presence.busy("assisting"):
            while time.monotonic() - busy_at < LINGER_SECONDS and not self._presence.leaving.is_set():
                with self._database.read() as session:
                    if demand(session).waiting:
                        return
                    offered = offers.has_open_chunk(session, self._kind)
                share = self._take() if offered else None
                if share is None:
                    time.sleep(max(POLL_SECONDS, (time.monotonic() - busy_at) / 20))
                    continue
                if loaded is None or loaded[0] != share.offer_id:
                    loaded = self._load(share.offer_id)
                if loaded is not None and not self._do(share, loaded[1], loaded[2]):
                    return
                busy_at = time.monotonic()

    def _take(self, offer_id: int | None = None) -> Share | None:
        seconds = self._database.config.lease_seconds
        with self._database.write(durable=False) as session:
            return offers.take_chunk(session, self._presence.id, seconds, self._kind, offer_id)

    def _load(self, offer_id: int) -> tuple[int, Settings, Batch] | None:
        with self._database.read() as session:
            found = offers.load_offer(session, offer_id)
        return found and (offer_id, Settings.model_validate(found[0]), unpack(Batch, found[1]))

    def _do(self, share: Share, settings: Settings, batch: Batch) -> bool:
        try:
            outcome = pack(evaluate(settings, batch.chunk(share.start, share.stop), device=self._device))
        except Exception as error:  # the run's own worker will do this chunk, and report the cause
            log.warning("Could not evaluate a chunk: %s", describe(error))
            return False
        with self._database.write(durable=False) as session:
            offers.hand_in(session, share, outcome)
        return True

    def _call_for_help(self, idle: int) -> None:
        if idle and time.monotonic() - self._called_at > 0.5:
            self._called_at = time.monotonic()
            for _ in range(idle):
                self._broker.call_for_help()
