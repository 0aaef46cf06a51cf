"""The starter collection and Chan's catalogue."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from leniarium.analysis.work import roomy_size
from leniarium.api.collections import Collection
from leniarium.api.pictures import animation, described, thumbnail
from leniarium.api.schemas.individuals import Addition, CollectionChoice, CollectionEntry
from leniarium.api.schemas.queries import Animation, Still
from leniarium.api.services import LONG, Served
from leniarium.api.shelving import add_patterns

router = APIRouter(prefix="/collections/{collection}", tags=["collections"])


@router.get("")
def list_collection(collection: Collection, services: Served) -> list[CollectionEntry]:
    """The starters are animals that Leniarium found. The catalogue is Bert Chan's, and may be absent."""
    count = len(services.collections.patterns(collection))
    return [services.collections.entry(collection, index) for index in range(count)]


@router.post("/library", status_code=201, dependencies=LONG)
def add_collection_to_library(
    collection: Collection, services: Served, body: CollectionChoice | None = None
) -> Addition:
    """Make individuals of its entries, to label, edit and breed from."""
    if body is None or body.indices is None:
        patterns = services.collections.patterns(collection)
    else:
        patterns = [services.collections.pattern(collection, index) for index in body.indices]
    return add_patterns(services.database, patterns, "import")


@router.get("/{index}/thumbnail.webp", response_class=Response, responses=described("image/webp"))
async def get_entry_thumbnail(
    collection: Collection, index: int, options: Annotated[Still, Query()], request: Request, services: Served
) -> Response:
    def draw() -> bytes:
        pattern = services.collections.pattern(collection, index)
        return thumbnail(pattern.cells, roomy_size(pattern), pattern.rule.R, options)

    return await services.pictures.respond(request, (collection, index), options, "webp", draw)


@router.get("/{index}/animation.webp", response_class=Response, responses=described("image/webp"))
async def get_entry_animation(
    collection: Collection,
    index: int,
    options: Annotated[Animation, Query()],
    request: Request,
    services: Served,
) -> Response:
    def draw() -> bytes:
        pattern = services.collections.pattern(collection, index)
        return animation(pattern, roomy_size(pattern), options, "webp")

    return await services.pictures.respond(request, (collection, index), options, "webp", draw)
