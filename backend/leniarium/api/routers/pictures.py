"""An individual's thumbnail and animations."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from leniarium.api.pictures import Format, animation, described, thumbnail
from leniarium.api.schemas.queries import Animation, Still
from leniarium.api.services import Served, Services
from leniarium.api.subjects import living, load_subject
from leniarium.lenia.pattern import to_cells
from leniarium.store.listing import load_body

router = APIRouter(tags=["pictures"], default_response_class=Response)


@router.get("/individuals/{individual_id}/thumbnail.webp", responses=described("image/webp"))
async def get_thumbnail(
    individual_id: int, options: Annotated[Still, Query()], request: Request, services: Served
) -> Response:
    """Its grown body."""

    def draw() -> bytes:
        with services.database.read() as session:
            body, size, radius = load_body(session, individual_id)
        return thumbnail(to_cells(body), size, radius, options)

    return await services.pictures.respond(request, individual_id, options, "webp", draw)


@router.get("/individuals/{individual_id}/animation.webp", responses=described("image/webp"))
async def get_animation(
    individual_id: int, options: Annotated[Animation, Query()], request: Request, services: Served
) -> Response:
    """Its grown body, living on, followed and framed. One that died is shown from its start."""
    return await _animate(services, request, individual_id, options, "webp")


@router.get("/individuals/{individual_id}/animation.gif", responses=described("image/gif"))
async def get_gif(
    individual_id: int, options: Annotated[Animation, Query()], request: Request, services: Served
) -> Response:
    return await _animate(services, request, individual_id, options, "gif")


async def _animate(
    services: Services, request: Request, individual_id: int, options: Animation, format: Format
) -> Response:
    def draw() -> bytes:
        subject = load_subject(services.database, individual_id)
        return animation(living(subject), subject.size, options, format)

    return await services.pictures.respond(request, individual_id, options, format, draw)
