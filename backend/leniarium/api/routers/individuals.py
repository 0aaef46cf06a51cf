"""An individual: what is stored of it, and its downloads."""

from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from leniarium import __version__
from leniarium.api.cards import individual
from leniarium.api.downloads import attachment
from leniarium.api.pictures import described
from leniarium.api.schemas.individuals import Individual, IndividualEdit
from leniarium.api.services import Served, Services
from leniarium.api.subjects import load_subject
from leniarium.lenia.formats import format_clipboard, format_patterns
from leniarium.lenia.pattern import Pattern
from leniarium.search.exports import elite_pattern, provenance
from leniarium.store.annotations import annotate
from leniarium.store.lifecycle import get_run
from leniarium.store.listing import get_card

router = APIRouter(prefix="/individuals/{individual_id}", tags=["individuals"])


@router.get("")
def get_individual(individual_id: int, services: Served) -> Individual:
    with services.database.read() as session:
        return individual(session, individual_id)


@router.patch("")
def edit_individual(individual_id: int, body: IndividualEdit, services: Served) -> Individual:
    """Give it a name, a note or a star."""
    with services.database.write() as session:
        annotate(session, individual_id, body.model_dump(exclude_none=True))
        return individual(session, individual_id)


@router.get("/pattern.json", response_class=Response, responses=described("application/json"))
def download_pattern(individual_id: int, services: Served) -> Response:
    """Its rule and its grown body, in Chan's format."""
    pattern, origin = _export(services, individual_id)
    headers = attachment(pattern.name, f"individual-{individual_id}", ".json")
    return Response(format_patterns([pattern], origin), headers=headers, media_type="application/json")


@router.get("/clipboard.txt", response_class=PlainTextResponse)
def get_clipboard_text(individual_id: int, services: Served) -> str:
    """Text to paste into Chan's program."""
    return format_clipboard(_export(services, individual_id)[0])


def _export(services: Services, individual_id: int) -> tuple[Pattern, dict[str, Any]]:
    with services.database.snapshot() as session:
        card = get_card(session, individual_id)
        run = None if card.run_id is None else get_run(session, card.run_id)
    origin = provenance(run.settings, run.seed) if run else {"version": __version__}
    return elite_pattern(load_subject(services.database, individual_id), card.name, individual_id), origin
