"""A run that belongs to a study. It is charged only for searching, and its archive is surveyed as it goes."""

from collections.abc import Callable

from leniarium.analysis.studies.findings import conclude, oldest_first
from leniarium.analysis.studies.rehearsal import rehearse
from leniarium.analysis.studies.survey import Surveyor, Trail
from leniarium.lenia.cores import count_cores
from leniarium.search.aml import Search
from leniarium.search.report import Report
from leniarium.store.database import Database
from leniarium.store.leases import Lease
from leniarium.store.models import Run
from leniarium.store.studies.reports import encode_findings
from leniarium.store.studies.reservations import describe_machine
from leniarium.store.studies.surveys import Assignment, Survey
from leniarium_worker.live_run import LiveRun


class StudiedRun(LiveRun):
    def __init__(self, database: Database, run: Run, device: str, assignment: Assignment) -> None:
        super().__init__(database, run, device)
        self.changes.seconds = 0.0  # starting and restoring are free
        self.timed = assignment.timed
        rehearse(self.settings, device)
        self._machine = describe_machine(device, count_cores())
        self._surveyor = Surveyor(
            self.settings, assignment.snapshots, Trail.model_validate(assignment.trail or {})
        )

    def is_due(self, contended: bool) -> bool:
        """Nobody is waiting to see its first round, and a run of a second should not pay for six commits."""
        return self.changes.seconds >= self._database.config.slice_seconds and super().is_due(contended)

    def play_round(self, play: Callable[[Search], Report]) -> Report:
        report = super().play_round(play)
        self._surveyor.note(report.kept)
        if self._surveyor.is_due(report.progress, self.seconds) and not self.is_finished(0):
            self._surveyor.snap(
                oldest_first(self.search.archive.elites), report.progress, self.seconds, last=False
            )
            self.start_clock()
        return report

    def commit(self, lease: Lease, finished: bool) -> Lease | None:
        if finished:
            findings = conclude(self._surveyor, self.search, self.seconds)
            self.changes.survey = Survey(self._machine, findings=encode_findings(findings))
        else:
            self.changes.survey = Survey(self._machine, trail=self._surveyor.trail.model_dump(mode="json"))
        return super().commit(lease, finished)
