"""One run's evaluations, spread over the workers that have no run of their own.

The worker that holds the run offers each generation in chunks, takes chunks like any other, and goes on
once all are in. It has the search in memory, so no checkpoint is written or read between generations.
"""

import time
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from leniarium.search.aml import Search
from leniarium.search.evaluation import evaluate
from leniarium.search.individual import Candidate, Record
from leniarium.search.packing import pack, unpack
from leniarium.search.report import Outcome, Report
from leniarium.store import offers
from leniarium.store.broker import Broker
from leniarium.store.database import Database
from leniarium.store.leases import Lease
from leniarium.store.workers import spare_workers
from leniarium_worker.devices import kind_of
from leniarium_worker.presence import Presence

POLL_SECONDS = 0.002


class Candidates(Record):
    candidates: tuple[Candidate, ...]


def chunk_bounds(candidates: int, workers: int) -> list[int]:
    """Factoring: each worker in turn gets its share of two thirds of what is left.

    Big chunks cost least, and the small ones at the end let all finish together.
    """
    smallest = max(2, candidates // (16 * workers))
    bounds = [0]
    while (left := candidates - bounds[-1]) > 0:
        size = max(smallest, 2 * left // (3 * workers))
        bounds += [min(candidates, bounds[-1] + size * turn) for turn in range(1, workers + 1)]
    return sorted(set(bounds))


def even_bounds(candidates: int, workers: int) -> list[int]:
    """One chunk for each worker. A GPU takes nearly as long over a small one as over a large one."""
    return sorted({candidates * worker // workers for worker in range(workers + 1)})


class Spreader:
    def __init__(self, database: Database, broker: Broker, presence: Presence) -> None:
        self._database, self._broker, self._presence = database, broker, presence
        self._kind = kind_of(presence.device)
        self._called_at = 0.0

    def play(self, lease: Lease, search: Search) -> Report:
        """One round of the search. With no worker to spare, this costs one small query."""
        with self._database.read() as session:
            spare = [
                worker.state
                for worker in spare_workers(session)
                if worker.id != self._presence.id and kind_of(worker.device) == self._kind
            ]
        if not spare:
            return search.play()
        return search.tell(self._spread(lease, search, spare))

    def _spread(self, lease: Lease, search: Search, spare: Sequence[str]) -> list[Outcome]:
        """The batch's outcomes in order. `spare` holds the state of each worker that may help."""
        batch, here = search.ask(), partial(evaluate, search.settings, device=self._presence.device)
        cut = even_bounds if search.device.batched else chunk_bounds
        chunks = {a: batch.chunk(a, b) for a, b in pairwise(cut(len(batch.candidates), len(spare) + 1))}
        if len(chunks) < 2:
            return [here(batch)]

        # The first chunk stays here, and is never packed.
        packed = {
            start: pack(Candidates(candidates=one.candidates)) for start, one in chunks.items() if start
        }
        with self._database.write(durable=False) as session:
            offer_id = offers.make_offer(session, lease, self._kind, pack(batch.chunk(0, 0)), packed)
        self._call_for_help(spare.count("idle"))
        began = time.monotonic()
        outcomes = {0: here(chunks[0])}
        while share := self._take(offer_id):
            outcomes[share.start] = here(chunks[share.start])

        # An assistant may be dead or frozen. Doing its chunk over is quicker than waiting out its lease.
        deadline = time.monotonic() + max(1.0, time.monotonic() - began)
        while missing := [start for start in chunks if start not in outcomes]:
            with self._database.read() as session:
                arrived = offers.collect(session, offer_id, missing)
            if arrived:
                outcomes.update((start, unpack(Outcome, data)) for start, data in arrived.items())
            elif time.monotonic() > deadline:
                outcomes[missing[0]] = here(chunks[missing[0]])
            else:
                time.sleep(POLL_SECONDS)
        return [outcomes[start] for start in chunks]

    def _take(self, offer_id: int) -> offers.Share | None:
        seconds = self._database.config.lease_seconds
        with self._database.write(durable=False) as session:
            return offers.take_chunk(session, self._presence.id, seconds, self._kind, offer_id)

    def _call_for_help(self, idle: int) -> None:
        if idle and time.monotonic() - self._called_at > 0.5:
            self._called_at = time.monotonic()
            for _ in range(idle):
                self._broker.call_for_help()
