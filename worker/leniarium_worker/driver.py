"""Advancing runs, a slice at a time."""

import logging
from collections.abc import Callable
from functools import partial

from sqlalchemy.exc import SQLAlchemyError

from leniarium.search.aml import Search
from leniarium.search.report import Progress
from leniarium.store import leases
from leniarium.store.broker import Broker
from leniarium.store.database import Database
from leniarium.store.individuals import starred_keys
from leniarium.store.leases import Lease
from leniarium.store.models import Run
from leniarium.store.studies.admission import admit
from leniarium.store.studies.reservations import is_quiet, is_reserved, may_claim
from leniarium.store.studies.surveys import assignment_of
from leniarium.store.workers import Demand, demand
from leniarium_worker.faults import describe, lasting_cause, spoils_device
from leniarium_worker.live_run import LiveRun
from leniarium_worker.presence import Presence
from leniarium_worker.spreading import Spreader
from leniarium_worker.studied_run import StudiedRun

CACHED_RUNS = 3

log = logging.getLogger(__name__)


class Driver:
    def __init__(
        self,
        database: Database,
        broker: Broker,
        presence: Presence,
        *,
        takes_turns: bool = True,
        stands_by: bool = True,
        reserve: Callable[[Progress], float] = lambda _: 0.0,
        on_round: Callable[[Progress], None] = lambda _: None,
    ) -> None:
        """`reserve` gives the seconds of a run's time limit that the caller needs once the run has ended.

        One that `stands_by` hands back its run when a study's timed run needs the host.
        """
        self._database, self._broker, self._presence = database, broker, presence
        self._takes_turns, self._stands_by = takes_turns, stands_by
        self._reserve, self._on_round = reserve, on_round
        self._spreader = Spreader(database, broker, presence)
        self._cache: dict[int, LiveRun] = {}

    def advance(self, run_id: int, seq: int) -> bool:
        """Do slice `seq` if nobody has, and the slices after it for as long as no other run is waiting.

        Gives whether this worker got the run.
        """
        if self._presence.leaving.is_set():
            return False
        with self._database.write(durable=False) as session:
            if not may_claim(session, run_id, self._presence.id):
                return False
            run = leases.claim(session, run_id, seq, self._presence.id, self._database.config.lease_seconds)
        if run is not None:
            self.hold(run)
        return run is not None

    def hold(self, run: Run) -> None:
        """Advance a run that this worker has claimed."""
        with self._presence.busy("advancing"):
            self._lease = Lease(run.id, run.seq, run.token)
            try:
                unfinished = self._do_slices(run)
            except Exception as error:
                unfinished = self._give_up(error)
        if unfinished and self._takes_turns:
            self._broker.wake(run.id, self._lease.seq)
        elif self._takes_turns:
            admit(self._database, self._broker)  # a study's next run need not wait for the reaper

    def _do_slices(self, run: Run) -> bool:
        """Whether the run was handed back unfinished. It is in the cache only between rounds."""
        live = self._cache.pop(run.id, None)
        if live is None or not live.continues(run):
            del live
            while len(self._cache) >= CACHED_RUNS:
                del self._cache[next(iter(self._cache))]
            live = self._open(run)
        if live.timed and not self._wait_for_quiet():
            return True
        live.start_clock()
        hurry = run.attempts > 1  # a run whose worker keeps dying still gets on
        while self._work(live, hurry):
            finished = self._is_finished(live)
            renewed = live.commit(self._lease, finished)
            if renewed is None:
                break
            if finished:
                return False
            self._lease, hurry = renewed, False
            if self._must_yield(live) or self._demand(live).waiting:
                with self._database.write(durable=False) as session:
                    leases.release(session, self._presence.id)
                self._cache[run.id] = live
                return True
        self._cache[run.id] = live
        return False

    def _open(self, run: Run) -> LiveRun:
        with self._database.read() as session:
            assignment = assignment_of(session, run.id)
        if assignment:
            return StudiedRun(self._database, run, self._presence.device, assignment)
        return LiveRun(self._database, run, self._presence.device)

    def _wait_for_quiet(self) -> bool:
        """Until the host's other workers have stopped. False if this one or its run is stopped first."""
        while True:
            with self._database.read() as session:
                if not leases.holds(session, self._lease):
                    return False
                if is_quiet(session, self._presence.id):
                    return True
            if self._presence.leaving.wait(0.1):
                return False

    def _work(self, live: LiveRun, hurry: bool) -> bool:
        """Play the rounds of one slice. False if the run was stopped or taken meanwhile."""
        if live.settings.favour_starred:
            with self._database.read() as session:
                live.search.favour(starred_keys(session, self._lease.run_id))
        while not self._is_finished(live):
            live.play_round(Search.play if live.timed else partial(self._spreader.play, self._lease))
            self._on_round(live.search.progress)
            with self._database.read() as session:
                if not leases.holds(session, self._lease):
                    return False
            wanted = self._demand(live)
            urgent = hurry or self._must_yield(live) or wanted.queued > wanted.spare
            if urgent or live.is_due(contended=wanted.waiting > 0):
                break
        return True

    def _is_finished(self, live: LiveRun) -> bool:
        return live.is_finished(self._reserve(live.search.progress))

    def _must_yield(self, live: LiveRun) -> bool:
        if self._presence.leaving.is_set():
            return True
        with self._database.read() as session:
            return self._stands_by and not live.timed and is_reserved(session, self._presence.id)

    def _demand(self, live: LiveRun) -> Demand:
        if live.timed or not self._takes_turns:
            return Demand(0, 0, 0)
        with self._database.read() as session:
            return demand(session)

    def _give_up(self, error: Exception) -> bool:
        """Whether the slice should be tried again."""
        cause = lasting_cause(error)
        expected = cause is not None or isinstance(error, SQLAlchemyError)
        log.warning("Run %d: %s", self._lease.run_id, cause or describe(error), exc_info=not expected)
        error.__traceback__ = None  # its frames hold the search, and memory may be short
        self._cache.clear()
        if spoils_device(error):
            self._presence.break_down(describe(error))
        try:
            with self._database.write() as session:
                if cause:
                    leases.fail(session, self._lease, cause)
                else:
                    leases.abandon(session, self._presence.id, describe(error))
        except SQLAlchemyError:
            return False  # the lease will run out
        return cause is None
