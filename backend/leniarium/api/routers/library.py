"""The library: patterns that a person brought, edited or chose to keep."""

from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Query, Request

from leniarium.api.cards import individual
from leniarium.api.intake import RAW_BODY
from leniarium.api.paging import page_of
from leniarium.api.schemas.individuals import Addition, CardPage, Individual
from leniarium.api.schemas.queries import Listing
from leniarium.api.services import LONG, Served
from leniarium.api.shelving import add_patterns
from leniarium.errors import InputError
from leniarium.lenia.formats import parse_patterns, parse_rule
from leniarium.limits import MAX_UPLOAD_CELLS
from leniarium.store.annotations import annotate
from leniarium.store.library import unshelve
from leniarium.store.listing import Shelf

router = APIRouter(prefix="/library", tags=["library"])

RULE_HELP = "The rule of a bare CSV or .npy grid: `R=13 T=10 b=1 m=0.15 s=0.015`, or the JSON of `params`."


@router.get("")
def list_library(listing: Annotated[Listing, Query()], services: Served) -> CardPage:
    with services.database.snapshot() as session:
        return page_of(session, services.archives, Shelf("library"), listing)


@router.post("", status_code=201, openapi_extra=RAW_BODY, dependencies=LONG)
async def upload_patterns(
    request: Request, services: Served, rule: Annotated[str | None, Query(description=RULE_HELP)] = None
) -> Addition:
    """Measure and keep the patterns in the body, which is a file or pasted text: all of them, or none."""
    data = await request.body()

    def add() -> Addition:
        given = parse_rule(rule) if rule else None
        try:
            patterns = parse_patterns(data, rule=given, max_cells=MAX_UPLOAD_CELLS)
        except InputError as error:
            raise InputError(f"cannot read the patterns: {error}") from None
        return add_patterns(services.database, patterns, "import")

    return await to_thread.run_sync(add)


@router.put("/{individual_id}")
def add_to_library(individual_id: int, services: Served) -> Individual:
    """Keep an individual, whatever becomes of its run."""
    with services.database.write() as session:
        annotate(session, individual_id, {"in_library": True})
        return individual(session, individual_id)


@router.delete("/{individual_id}")
def remove_from_library(individual_id: int, services: Served) -> Individual:
    """One that belongs to no run is deleted, label and all, unless something descends from it."""
    with services.database.write() as session:
        removed = individual(session, individual_id)
        unshelve(session, individual_id)
    services.pictures.forget()
    return removed.model_copy(update={"in_library": False})
