"""Evaluating chunks of runs that other workers hold."""

import logging
import time

from sqlalchemy.orm import Session

from leniarium.search.evaluation import evaluate
from leniarium.search.packing import pack, unpack
from leniarium.search.report import Batch
from leniarium.search.settings import Settings
from leniarium.store import offers
from leniarium.store.database import Database
from leniarium.store.offers import Share
from leniarium.store.studies.reservations import is_reserved
from leniarium.store.workers import demand
from leniarium_worker.devices import kind_of
from leniarium_worker.faults import describe, spoils_device
from leniarium_worker.presence import Presence
from leniarium_worker.spreading import POLL_SECONDS, Candidates

LINGER_SECONDS = 5.0
"""How long to wait for the next generation, which saves the broker's delay."""

log = logging.getLogger(__name__)


class Assistant:
    def __init__(self, database: Database, presence: Presence) -> None:
        self._database, self._presence, self._kind = database, presence, kind_of(presence.device)

    def assist(self) -> None:
        """Until no chunk comes, or a run needs a worker of its own."""
        with self._presence.busy("assisting"):
            while share := self._wait_for_chunk():
                try:
                    self._work_through(share)
                except Exception as error:  # the run's own worker will do this chunk, and report the cause
                    log.warning("Could not evaluate a chunk: %s", describe(error))
                    if spoils_device(error):
                        self._presence.break_down(describe(error))
                    return

    def _wait_for_chunk(self) -> Share | None:
        began, asked_at = time.monotonic(), 0.0
        while (now := time.monotonic()) - began < LINGER_SECONDS and not self._presence.leaving.is_set():
            with self._database.read() as session:
                if now - asked_at > 0.1:
                    asked_at = now
                    if demand(session).waiting or is_reserved(session, self._presence.id):
                        return None
                offered = offers.has_open_chunk(session, self._kind)
            if offered:
                with self._database.write(durable=False) as session:
                    if share := self._take(session):
                        return share
            time.sleep(max(POLL_SECONDS, (now - began) / 50))
        return None

    def _work_through(self, first: Share) -> None:
        """That chunk, and then others of the same offer."""
        with self._database.read() as session:
            offer = offers.load_offer(session, first.offer_id)
        if offer is None:
            return
        settings, batch = Settings.model_validate(offer[0]), unpack(Batch, offer[1])
        share: Share | None = first
        while share:
            with self._database.read() as session:
                packed = offers.load_candidates(session, share)
            if packed is None:
                return
            chunk = batch.model_copy(update={"candidates": unpack(Candidates, packed).candidates})
            outcome = pack(evaluate(settings, chunk, self._presence.device))
            with self._database.write(durable=False) as session:
                offers.hand_in(session, share, outcome)
                share = None if self._presence.leaving.is_set() else self._take(session, share.offer_id)

    def _take(self, session: Session, offer_id: int | None = None) -> Share | None:
        seconds = self._database.config.lease_seconds
        return offers.take_chunk(session, self._presence.id, seconds, self._kind, offer_id)
