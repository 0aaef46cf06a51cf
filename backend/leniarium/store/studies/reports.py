"""A stored study's report, from the runs that have finished."""

import zlib

from sqlalchemy import select
from sqlalchemy.orm import Session

from leniarium.analysis.studies.findings import Findings
from leniarium.analysis.studies.report import Entry, StudyReport
from leniarium.search.packing import pack, unpack
from leniarium.store.studies.states import get_study, members_of
from leniarium.store.studies.tables import StudyRun


def encode_findings(findings: Findings) -> bytes:
    return zlib.compress(pack(findings), 1)


def load_report(session: Session, study_id: int) -> StudyReport:
    """Give it a snapshot of the database."""
    study, members = get_study(session, study_id), members_of(session, study_id)
    stored = select(StudyRun.id, StudyRun.findings).where(
        StudyRun.study_id == study_id, StudyRun.position.is_not(None)
    )
    findings = {one: unpack(Findings, zlib.decompress(data)) for one, data in session.execute(stored) if data}
    settings = {}
    for member in members:
        if member.row.method not in settings:
            settings[member.row.method] = member.row.settings
    entries = [
        Entry(row.method, row.seed, findings.get(row.id), member.stage, member.error, row.run_id, row.machine)
        for member in members
        for row in [member.row]
    ]
    return StudyReport(study.name, settings, entries, study.plan["description"], study.plan["baseline"])
