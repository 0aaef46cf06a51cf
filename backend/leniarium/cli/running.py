"""What `leniarium run` does: it is a worker for one run, and shows how that run goes."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import wait
from pathlib import Path
from typing import NoReturn

from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from leniarium.cli.run_display import RunDisplay, summary
from leniarium.errors import InputError
from leniarium.search.report import Progress
from leniarium.search.settings import Settings
from leniarium.store import leases, lifecycle
from leniarium.store.broker import Broker
from leniarium.store.database import Database
from leniarium.store.individuals import load_elites
from leniarium.store.models import ACTIVE, Run
from leniarium.store.pruning import prune
from leniarium_worker.devices import take_device
from leniarium_worker.presence import Presence
from leniarium_worker.shutdown import Interruption, exit_now, in_background, wind_down

Opening = Callable[[Session], Run]
"""Makes or finds the run, and leaves it queued."""

EXIT_SECONDS = 0.5
SECONDS_PER_ELITE = 0.001
"""To write --out, with room for a slow machine."""


def start_run(settings: Settings, preset: str, seed: int | None, name: str) -> Opening:
    lifecycle.check_request(seed, name)
    if settings.needs_catalogue:
        from leniarium.lenia.catalogue import load_catalogue

        load_catalogue()  # says how to get it now, and not as the cause of a failed run
    return lambda session: lifecycle.create_run(session, settings, preset=preset, seed=seed, name=name)


def continue_run(run_id: int, generations: int | None, minutes: float | None) -> Opening:
    def opening(session: Session) -> Run:
        if generations is not None or minutes is not None:
            lifecycle.extend_run(session, run_id, generations=generations, minutes=minutes)
        return lifecycle.resume_run(session, run_id)

    return opening


def drive(database: Database, opening: Opening, device: str, out: Path | None, started: float) -> NoReturn:
    """`started` is when the process began, on the monotonic clock."""
    logging.disable(logging.WARNING)  # the cause of a failure is stored with the run, and printed below
    interruption = Interruption()
    job = Job(database, opening, device, out, started)
    with RunDisplay() as display:
        working = in_background(lambda: job.work(display))
        while not interruption.signal and not wait([working], timeout=0.1).done:
            display.show(job.progress, job.time_used())
        wind_down(job.presence)
    status = 128 + interruption.signal if interruption.signal else 0
    try:
        if working.done():
            working.result()
        status = max(status, job.conclude())
    except InputError as error:
        display.say(f"Error: {error}")
        status = 2
    except DBAPIError as error:
        display.say(f"Error: the database failed, and what was committed is kept: {error.orig}")
        status = 2
    finally:
        job.presence.depart()
    exit_now(status)


class Job:
    def __init__(
        self, database: Database, opening: Opening, device: str, out: Path | None, started: float
    ) -> None:
        self._database, self._opening, self._out, self._started = database, opening, out, started
        self.presence = Presence(database, device)
        self.progress: Progress | None = None
        self._run: Run | None = None

    def time_used(self) -> float:
        if self._run is None or not self._run.settings.get("minutes"):
            return 0.0
        return float((time.monotonic() - self._run_began) / (60 * self._run.settings["minutes"]))

    def work(self, display: RunDisplay) -> None:
        from leniarium.search.evaluation import warm_up
        from leniarium_worker.driver import Driver

        database, presence = self._database, self.presence
        presence.device = take_device(presence.device)
        warm_up()
        driver = Driver(
            database,
            Broker(database.config),
            presence,
            takes_turns=False,
            stands_by=False,  # its time limit is on the wall clock
            reserve=self._reserve,
            on_round=self._note,
        )
        if presence.leaving.is_set():
            return
        # Claimed as it is queued, or a worker of `serve` might take it first.
        with presence.busy("advancing"), database.write() as session:
            run = self._opening(session)
            run.seconds += time.monotonic() - self._started
            session.flush()
            claimed = leases.claim(session, run.id, run.seq, presence.id, database.config.lease_seconds)
        self._run_began, self._run = time.monotonic() - run.seconds, run
        display.announce(f"Run {run.id}: {run.preset}, seed {run.seed}, in {database.config.data_dir}")
        if claimed:
            driver.hold(claimed)
        # After a fault it is tried again. If another worker has it, this one watches.
        while (run := self._reload()).status in ACTIVE and not presence.leaving.is_set():
            if run.progress:
                self.progress = Progress.model_validate(run.progress)
            driver.advance(run.id, run.seq)
            presence.leaving.wait(0.2)

    def conclude(self) -> int:
        """Pause the run if it is still going, write --out, and give the exit status."""
        if self._run is None:
            return 0
        with self._database.write() as session:
            run = lifecycle.get_run(session, self._run.id, lock=True)
            if run.status in ACTIVE:
                lifecycle.pause_run(session, run.id)
        state = f": {summary(Progress.model_validate(run.progress))}" if run.progress else ""
        print(f"Run {run.id} {run.status} at generation {run.generation:,}{state}")
        if self._out and (run.seq or run.status == "finished"):
            print(f"Wrote {self._write(run, self._out):,} patterns to {self._out}")
        if run.status in ("paused", "failed"):
            print(f"Go on with `leniarium run --resume {run.id}` in the same data folder, or in the pages.")
        if run.status == "failed":
            raise InputError(f"run {run.id} failed. {run.error}")
        if self.presence.fault:
            raise InputError(self.presence.fault)
        return 0 if run.status == "finished" else 1

    def _write(self, run: Run, out: Path) -> int:
        from leniarium.lenia.formats import write_patterns
        from leniarium.search.exports import elite_pattern, provenance

        with self._database.snapshot() as session:
            elites = sorted(load_elites(session, run.id).values(), key=lambda one: one.key)
        # Numbered by key, since ids differ between data folders and the same run should give the same file.
        patterns = [elite_pattern(one, number=one.key) for one in elites]
        write_patterns(out, patterns, provenance(run.settings, run.seed))
        return len(patterns)

    def _reload(self) -> Run:
        assert self._run is not None
        with self._database.read() as session:
            return lifecycle.get_run(session, self._run.id)

    def _reserve(self, progress: Progress) -> float:
        return EXIT_SECONDS + (SECONDS_PER_ELITE * progress.elites if self._out else 0.0)

    def _note(self, progress: Progress) -> None:
        self.progress = progress
        prune(self._database)  # there may be no reaper
