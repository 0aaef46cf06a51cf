"""Launching and steering studies, and reading their reports."""

from collections.abc import Callable
from functools import partial
from typing import IO, Annotated, Literal
from zipfile import ZIP_DEFLATED, ZipFile

from anyio import to_thread
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from sqlalchemy.orm import Session

from leniarium.analysis.studies.figures import FIGURES, figures_of
from leniarium.analysis.studies.files import data_files, file_names
from leniarium.analysis.studies.plan import Plan, parse_plan
from leniarium.analysis.studies.summary import summarise
from leniarium.api.downloads import attachment, spooled
from leniarium.api.intake import RAW_BODY
from leniarium.api.launching import available_cores
from leniarium.api.paging import read_cursor, write_cursor
from leniarium.api.pictures import described
from leniarium.api.schemas.studies import CheckedPlan, ReportFigure, Study, StudyPage, StudyReport
from leniarium.api.services import LONG, Served, Services
from leniarium.api.studies import describe_study
from leniarium.limits import MAX_NAME
from leniarium.search.presets import parse_toml
from leniarium.store.studies import states, steering, tables
from leniarium.store.studies.admission import admit

router = APIRouter(prefix="/studies", tags=["studies"])

_MEDIA = {"svg": "image/svg+xml", "csv": "text/csv", "md": "text/markdown", "json": "application/json"}


@router.get("")
def list_studies(
    services: Served,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    cursor: Annotated[str | None, Query(max_length=200)] = None,
) -> StudyPage:
    """The newest first."""
    before = read_cursor("studies", cursor)[1] if cursor else None
    with services.database.snapshot() as session:
        found = states.newest_studies(session, limit + 1, before)
        more = write_cursor("studies", (0.0, found[limit - 1].id)) if len(found) > limit else None
        return StudyPage(items=[describe_study(session, study) for study in found[:limit]], next=more)


@router.post("", status_code=201)
def create_study(plan: Plan, services: Served) -> Study:
    """Launch a study. The body has the keys of a study file."""
    _check_needs(services, plan)
    return _steer(services, partial(steering.create_study, plan=plan))


@router.post("/check")
def check_study(plan: Plan, services: Served) -> CheckedPlan:
    """What a plan would take, or what is wrong with it."""
    methods, cores = plan.settings().values(), available_cores(services)
    return CheckedPlan(
        plan=plan,
        runs=len(methods) * len(plan.seeds),
        timed=any(settings.minutes for settings in methods),
        estimate_seconds=len(plan.seeds) * sum(settings.estimate_seconds(cores) or 0 for settings in methods),
        cores=cores,
    )


@router.post("/read", openapi_extra=RAW_BODY)
async def read_study_file(
    request: Request,
    name: Annotated[str, Query(max_length=MAX_NAME, description="If the file has none.")] = "Study",
) -> Plan:
    """The plan in a study file, which is the body of the request. Nothing is launched."""
    data = await request.body()
    return await to_thread.run_sync(lambda: parse_plan({"name": name} | parse_toml(data, "the study file")))


@router.get("/{study_id}")
def get_study(study_id: int, services: Served) -> Study:
    with services.database.snapshot() as session:
        return describe_study(session, states.get_study(session, study_id))


@router.put("/{study_id}")
def revise_study(study_id: int, plan: Plan, services: Served) -> Study:
    """Give it another plan, and set it going. Runs with the same settings and seed are not repeated."""
    _check_needs(services, plan)
    return _steer(services, partial(steering.revise_study, study_id=study_id, plan=plan))


@router.post("/{study_id}/pause")
def pause_study(study_id: int, services: Served) -> Study:
    return _steer(services, partial(steering.pause_study, study_id=study_id))


@router.post("/{study_id}/resume")
def resume_study(study_id: int, services: Served) -> Study:
    """Go on with it. Its paused, failed and cancelled runs are tried again."""
    return _steer(services, partial(steering.resume_study, study_id=study_id))


@router.post("/{study_id}/cancel")
def cancel_study(study_id: int, services: Served) -> Study:
    """Stop it, and keep what it found."""
    return _steer(services, partial(steering.cancel_study, study_id=study_id))


@router.delete("/{study_id}", status_code=204)
def delete_study(study_id: int, services: Served) -> None:
    """Delete it and its report. Its runs stay, with their labels."""
    with services.database.write() as session:
        steering.delete_study(session, study_id)


@router.get("/{study_id}/report", dependencies=LONG)
def get_study_report(study_id: int, services: Served) -> StudyReport:
    """Of the runs that have finished so far."""
    _, report = services.reports.load(study_id)
    return StudyReport(
        summary=summarise(report),
        analyses=list(report.analyses.values()),
        figures=[ReportFigure(name=name, **FIGURES[name]._asdict()) for name in figures_of(report)],
        data=data_files(),
    )


@router.get(
    "/{study_id}/report.zip",
    dependencies=LONG,
    response_class=StreamingResponse,
    responses=described("application/zip"),
)
def download_study_report(study_id: int, services: Served) -> StreamingResponse:
    """Every file of the report, as `leniarium study` writes them."""
    revision, report = services.reports.load(study_id)

    def write(file: IO[bytes]) -> None:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for name in file_names(report):
                archive.writestr(name, services.reports.file(revision, report, name))

    return spooled(write, attachment(report.name, f"study-{study_id}", ".zip"), "application/zip")


@router.get(
    "/{study_id}/files/{name}",
    dependencies=LONG,
    response_class=Response,
    responses=described(*_MEDIA.values()),
)
def get_study_file(
    study_id: int, name: str, services: Served, theme: Literal["light", "dark"] = "light"
) -> Response:
    """One file of the report, by the name that the report gives."""
    data = services.reports.file(*services.reports.load(study_id), name, theme == "dark")
    return Response(data, media_type=_MEDIA[name.rpartition(".")[2]])


def _check_needs(services: Services, plan: Plan) -> None:
    if any(settings.needs_catalogue for settings in plan.settings().values()):
        services.collections.patterns("catalogue")


def _steer(services: Services, change: Callable[[Session], tables.Study]) -> Study:
    with services.database.write() as session:
        study_id = change(session).id
    admit(services.database, services.broker, study_id)
    return get_study(study_id, services)
