"""A whole run as one file, out and in."""

from functools import partial
from tempfile import TemporaryFile

from anyio import to_thread
from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse

from leniarium.api.downloads import attachment, spooled
from leniarium.api.intake import RAW_BODY
from leniarium.api.pictures import described
from leniarium.api.routers.runs import get_run
from leniarium.api.schemas.runs import Run
from leniarium.api.services import LONG, Served
from leniarium.store import run_files

router = APIRouter(prefix="/runs", tags=["runs"], dependencies=LONG)


@router.get("/{run_id}/export", response_class=StreamingResponse, responses=described("application/zip"))
def export_run(run_id: int, services: Served) -> StreamingResponse:
    """The run with its archive, labels, lineage and checkpoint."""
    run = get_run(run_id, services)
    headers = attachment(run.name, f"{run.preset}-{run.id}", ".leniarium")
    return spooled(partial(run_files.export_run, services.database, run_id), headers, "application/zip")


@router.post("/import", status_code=201, openapi_extra=RAW_BODY)
async def import_run(request: Request, services: Served) -> Run:
    """Add the run of an exported file, which is the body of the request."""
    with TemporaryFile() as file:
        async for chunk in request.stream():
            await to_thread.run_sync(file.write, chunk)
        file.seek(0)
        run_id = await to_thread.run_sync(run_files.import_run, services.database, file)
    return await to_thread.run_sync(get_run, run_id, services)
