"""Studies, their runs and their reports."""

from datetime import datetime

from pydantic import Field

from leniarium.analysis.studies.plan import Plan
from leniarium.analysis.studies.report import Analysis
from leniarium.analysis.studies.summary import Summary
from leniarium.api.schemas.base import Reply
from leniarium.store.models import Status
from leniarium.store.studies.states import Stage


class CheckedPlan(Reply):
    plan: Plan
    runs: int
    timed: bool = Field(description="Whether runs have time limits, and so go one at a time.")
    estimate_seconds: float = Field(description="Of searching, on `cores` cores. The census comes on top.")
    cores: int


class StudyRun(Reply):
    method: str
    seed_text: str
    status: Stage = Field(description="A pending run is waiting for its turn.")
    run_id: int | None = Field(description="Null until its turn, and once the run has been deleted.")
    share_done: float
    error: str | None


class StudyOutline(Reply):
    id: int
    name: str
    status: Status
    methods: list[str]
    total: int = Field(description="Its runs: methods × seeds.")
    finished: int
    failed: int
    share_done: float
    seconds: float = Field(description="The time that its runs have spent searching.")
    created_at: datetime


class Study(StudyOutline):
    plan: Plan
    runs: list[StudyRun]
    revision: str = Field(description="Changes whenever its report does.")


class StudyPage(Reply):
    items: list[StudyOutline]
    next: str | None = Field(description="The cursor of the next page.")


class ReportFigure(Reply):
    name: str
    group: str
    title: str
    caption: str


class StudyReport(Reply):
    summary: Summary = Field(description="In words and tables.")
    analyses: list[Analysis] = Field(description="The same as numbers, by measure.")
    figures: list[ReportFigure]
    data: dict[str, str] = Field(description="The other files, with what each holds.")
