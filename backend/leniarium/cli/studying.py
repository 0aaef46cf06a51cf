"""What `leniarium study` does: it is a worker for one study's runs, and then writes the report."""

import itertools
import logging
import signal
from concurrent.futures import wait
from pathlib import Path
from typing import NoReturn

from sqlalchemy.exc import DBAPIError

from leniarium.analysis.studies.plan import Plan
from leniarium.cli.study_display import StudyDisplay, print_summary
from leniarium.errors import InputError
from leniarium.store.broker import Broker
from leniarium.store.database import Database
from leniarium.store.models import ACTIVE, Status
from leniarium.store.outages import Outages
from leniarium.store.pruning import prune
from leniarium.store.studies import steering
from leniarium.store.studies.admission import admit
from leniarium.store.studies.reports import load_report
from leniarium.store.studies.reservations import is_quiet
from leniarium.store.studies.states import Member, active_runs, find_study, get_study, members_of, status_of
from leniarium_worker.devices import take_device
from leniarium_worker.presence import Presence
from leniarium_worker.shutdown import Interruption, exit_now, in_background, wind_down


def drive_study(database: Database, plan: Plan, device: str, out: Path | None) -> NoReturn:
    if any(settings.needs_catalogue for settings in plan.settings().values()):
        from leniarium.lenia.catalogue import load_catalogue

        load_catalogue()  # says how to get it now, and not as the cause of every failed run
    logging.disable(logging.WARNING)  # the cause of a failure is stored with its run, and printed
    interruption = Interruption()
    with database.write() as session:
        stored = find_study(session, plan.name)
        study = (
            steering.revise_study(session, stored.id, plan)
            if stored
            else steering.create_study(session, plan)
        )
    job, outages = StudyJob(database, study.id, device), Outages()
    with StudyDisplay() as display:
        display.introduce(study, members := job.look()[1], database.config.data_dir)
        rest = max(10, len(members) // 20)  # ticks between looks, each of which reads every run
        working = in_background(job.work)
        for tick in itertools.count():
            if wait([working], timeout=0.1).done or interruption.signal:
                break
            if tick % rest == 0:
                with outages:
                    display.follow(members := job.look()[1], job.is_held_up(members))
                    prune(database)  # there may be no reaper
        wind_down(job.presence)
    try:
        job.pause()
        if working.done():
            working.result()
        display.follow(job.look()[1])
        job.presence.depart()
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        status = job.conclude(out)
    except InputError as error:
        display.say(f"Error: {error}")
        status = 2
    except DBAPIError as error:
        display.say(f"Error: the database failed, and what was committed is kept: {error.orig}")
        status = 2
    finally:
        job.presence.depart()
    exit_now(128 + interruption.signal if interruption.signal else status)


def report_again(database: Database, plan: Plan, out: Path | None) -> None:
    with database.read() as session:
        study = find_study(session, plan.name)
    if study is None:
        raise InputError(f"there is no study {plan.name!r} in {database.config.data_dir}; run it first")
    _write_report(database, study.id, out)


def _write_report(database: Database, study_id: int, out: Path | None) -> None:
    with database.snapshot() as session:
        report = load_report(session, study_id)
    print_summary(report)
    paths = report.save(out or database.config.data_dir / "studies" / str(study_id))
    print(f"Wrote {paths[0]}, and {len(paths) - 1} files of figures and data beside it")


class StudyJob:
    def __init__(self, database: Database, study_id: int, device: str) -> None:
        self._database, self._id = database, study_id
        self.presence = Presence(database, device)

    def look(self) -> tuple[Status, list[Member]]:
        with self._database.snapshot() as session:
            members = members_of(session, self._id)
            return status_of(get_study(session, self._id), members), members

    def is_held_up(self, members: list[Member]) -> bool:
        """Whether the timed run that it holds has yet to get the host to itself."""
        if not any(one.row.timed and one.run and one.run.worker_id == self.presence.id for one in members):
            return False
        with self._database.read() as session:
            return not is_quiet(session, self.presence.id)

    def work(self) -> None:
        if self.look()[0] not in ACTIVE:
            return
        from leniarium.search.evaluation import warm_up
        from leniarium_worker.driver import Driver

        database, presence = self._database, self.presence
        presence.device = take_device(presence.device)
        warm_up()
        presence.set_state("idle")
        driver = Driver(database, Broker(database.config), presence, takes_turns=False)
        while not presence.leaving.is_set():
            admit(database, None, self._id)  # any other worker has a reaper, which wakes it
            with database.read() as session:
                active = active_runs(session, self._id)
            if not active and self.look()[0] not in ACTIVE:
                return
            if not any(driver.advance(run.id, run.seq) for run in active):
                presence.leaving.wait(0.2)

    def pause(self) -> None:
        with self._database.write() as session:
            study = get_study(session, self._id, lock=True)
            if status_of(study, members_of(session, study.id)) in ACTIVE:
                steering.pause_study(session, study.id)

    def conclude(self, out: Path | None) -> int:
        """Write the report of a study that has ended, and give the exit status."""
        status, members = self.look()
        stages = [member.stage for member in members]
        print(f"Study {self._id} {status}: {stages.count('finished'):,} of {len(stages):,} runs finished")
        if status in ("paused", "cancelled"):
            print("Run the same command to go on, or add --report-only to see what there is.")
            return 1
        _write_report(self._database, self._id, out)
        if failed := stages.count("failed"):
            raise InputError(f"{failed:,} of the runs failed. Run the same command to try them again.")
        return 1 if "cancelled" in stages else 0
