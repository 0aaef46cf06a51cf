"""A run in a worker's memory: its search, and the work that is not yet committed."""

import time
from collections import deque
from collections.abc import Callable

from leniarium.search.aml import Search
from leniarium.search.report import Report
from leniarium.store.changes import Changes
from leniarium.store.checkpoints import load_checkpoint
from leniarium.store.commits import commit_slice
from leniarium.store.database import Database
from leniarium.store.individuals import founder_ids, load_elites, load_individuals
from leniarium.store.leases import Lease
from leniarium.store.lifecycle import ConflictError, settings_of
from leniarium.store.models import Run
from leniarium.store.weights import load_weights

WORK_PER_COMMIT = 20
LONGEST_SLICE = 60.0  # seconds


class LiveRun:
    timed = False
    """Whether it must have its machine to itself, until it ends."""

    def __init__(self, database: Database, run: Run, device: str) -> None:
        """Start the run's search, or restore it from its checkpoint."""
        self.start_clock()
        self._database = database
        self._stored_settings, self.seq, self._committed_seconds = run.settings, run.seq, run.seconds
        self.settings = settings_of(run)
        with database.snapshot() as session:
            founders = list(load_individuals(session, founder_ids(session, run.id)).values())
            checkpoint = load_checkpoint(session, run.id)
            weights = None if checkpoint else load_weights(session, run.id)
            elites = list(load_elites(session, run.id).values())
        if checkpoint is None and run.seq:
            raise ConflictError(
                f"The checkpoint of run {run.id} is missing, so it cannot go on. What it found is kept; "
                "clone it to start again."
            )
        if checkpoint is None:
            self.search = Search(self.settings, run.seed, founders=founders, device=device, weights=weights)
        else:
            self.search = Search.restore(
                self.settings, run.seed, checkpoint, elites=elites, founders=founders, device=device
            )
        self.changes = Changes()
        self._round_seconds: deque[float] = deque([0.0], maxlen=8)
        self._commit_seconds = 0.0
        self._restore_seconds = self._charge()

    def continues(self, run: Run) -> bool:
        return self.seq == run.seq and self._stored_settings == run.settings

    @property
    def seconds(self) -> float:
        return self._committed_seconds + self.changes.seconds

    def start_clock(self) -> None:
        self._charged_until = time.monotonic()

    def is_finished(self, reserve: float) -> bool:
        """Whether it has had its generations, or has no time for a round, a commit and `reserve`."""
        if self.search.done:
            return True
        if self.settings.minutes is None or not self.seq + self.changes.rounds:
            return False
        return (
            self.seconds + max(self._round_seconds) + self._commit_seconds + reserve
            >= 60 * self.settings.minutes
        )

    def is_due(self, contended: bool) -> bool:
        """Whether this slice has had its time. A young run's slices are short, so that it shows at once.

        While other runs wait, each turn may begin with a restore, and must be long enough to pay for it.
        """
        least = self._database.config.slice_seconds
        if self.seq == 0 or least == 0:
            return True
        cost = self._commit_seconds + (self._restore_seconds if contended else 0.0)
        wanted = max(least, min(WORK_PER_COMMIT * cost, LONGEST_SLICE))
        return self.changes.seconds >= min(wanted, self._committed_seconds)

    def play_round(self, play: Callable[[Search], Report]) -> Report:
        self.changes.add(report := play(self.search))
        self._round_seconds.append(self._charge())
        return report

    def commit(self, lease: Lease, finished: bool) -> Lease | None:
        """If it is refused, the work stays here, and serves if the run comes back as it was left."""
        progress = self.search.progress
        renewed = commit_slice(
            self._database, lease, self.changes, progress, self.search.checkpoint(), finished
        )
        if renewed:
            self.seq, self._committed_seconds, self.changes = renewed.seq, self.seconds, Changes()
            self._commit_seconds, self._restore_seconds = self._charge(), 0.0
        return renewed

    def _charge(self) -> float:
        """Add the time since the last charge to the run's."""
        now = time.monotonic()
        elapsed, self._charged_until = now - self._charged_until, now
        self.changes.seconds += elapsed
        return elapsed
