"""Studies, put together for a person."""

import hashlib
import threading
from collections.abc import Sequence
from datetime import UTC, datetime

from sqlalchemy.orm import Session

from leniarium.analysis.studies.files import file_names, make_file
from leniarium.analysis.studies.report import StudyReport
from leniarium.analysis.suggestions import load_classifier
from leniarium.api.memo import Memo
from leniarium.api.schemas import studies as schemas
from leniarium.store.database import Database
from leniarium.store.lifecycle import NotFoundError
from leniarium.store.studies.reports import load_report
from leniarium.store.studies.states import Member, get_study, members_of, status_of
from leniarium.store.studies.tables import Study

KEPT_REPORTS = 4
FILE_BYTES = 64 << 20


def describe_study(session: Session, study: Study) -> schemas.Study:
    members = members_of(session, study.id)
    stages = [member.stage for member in members]
    return schemas.Study(
        id=study.id,
        name=study.name,
        status=status_of(study, members),
        methods=list(dict.fromkeys(member.row.method for member in members)),
        total=len(members),
        finished=stages.count("finished"),
        failed=stages.count("failed"),
        share_done=sum(member.share_done for member in members) / len(members),
        seconds=sum(member.run.seconds for member in members if member.run),
        created_at=datetime.fromtimestamp(study.created_at, UTC),
        plan=study.plan,
        runs=[
            schemas.StudyRun(
                method=member.row.method,
                seed_text=str(member.row.seed),
                status=member.stage,
                run_id=member.row.run_id,
                share_done=member.share_done,
                error=member.error,
            )
            for member in members
        ],
        revision=_revision(study, members),
    )


def _revision(study: Study, members: Sequence[Member]) -> str:
    ended = [
        (one.row.id, one.stage, one.error)
        for one in members
        if one.stage in ("finished", "failed", "cancelled")
    ]
    return hashlib.sha256(repr((study.id, study.plan, ended)).encode()).hexdigest()[:16]


class Reports:
    """Reports and their files, kept until a run of their study ends."""

    def __init__(self, database: Database) -> None:
        self._database, self._loading = database, threading.Lock()
        self._reports: Memo[StudyReport] = Memo(KEPT_REPORTS)
        self._files: Memo[bytes] = Memo(FILE_BYTES, len)

    def load(self, study_id: int) -> tuple[str, StudyReport]:
        """With its revision."""
        with self._loading, self._database.snapshot() as session:
            revision = _revision(get_study(session, study_id), members_of(session, study_id))
            load_classifier()  # for the SciPy that it imports
            return revision, self._reports.get(revision) or self._reports.put(
                revision, load_report(session, study_id)
            )

    def file(self, revision: str, report: StudyReport, name: str, dark: bool = False) -> bytes:
        if name not in (names := file_names(report)):
            raise NotFoundError(f"the report has no file {name!r:.80}; it has {', '.join(names)}")
        key = revision, name, dark
        return self._files.get(key) or self._files.put(key, make_file(report, name, dark))
