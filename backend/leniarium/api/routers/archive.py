"""What a run found: its archive, its map, its rejected sample, what was marked, and its downloads."""

from typing import IO, Annotated

import numpy as np
from fastapi import APIRouter, Query, Response

from leniarium.api.dashboards import elite_labels
from leniarium.api.downloads import attachment, spooled, write_csv, write_npz
from leniarium.api.paging import page_of, selection_of
from leniarium.api.pictures import described
from leniarium.api.schemas.dashboard import ArchiveMap
from leniarium.api.schemas.individuals import CardPage
from leniarium.api.schemas.queries import Download, Listing
from leniarium.api.services import LONG, Served
from leniarium.lenia.formats import stream_patterns
from leniarium.search.exports import elite_pattern, provenance
from leniarium.store.annotations import names_of
from leniarium.store.database import in_groups
from leniarium.store.individuals import load_individuals
from leniarium.store.lifecycle import get_run
from leniarium.store.listing import Shelf, body_shapes, load_cards, places

router = APIRouter(prefix="/runs/{run_id}", tags=["archive"])

FILES = {
    "lenia": (".json", "application/json"),
    "npz": (".npz", "application/zip"),
    "csv": (".csv", "text/csv"),
}


@router.get("/archive")
def list_archive(run_id: int, listing: Annotated[Listing, Query()], services: Served) -> CardPage:
    """Its elites."""
    with services.database.snapshot() as session:
        return page_of(session, services.archives, Shelf("archive", get_run(session, run_id).id), listing)


@router.get("/rejected")
def list_rejected(run_id: int, listing: Annotated[Listing, Query()], services: Served) -> CardPage:
    """A bounded sample of what the search turned down, each with its reason."""
    with services.database.snapshot() as session:
        return page_of(session, services.archives, Shelf("rejected", get_run(session, run_id).id), listing)


@router.get("/marked")
def list_marked(run_id: int, listing: Annotated[Listing, Query()], services: Served) -> CardPage:
    """Its individuals with a label, a star, a name or a note, whether they are still elites or not."""
    with services.database.snapshot() as session:
        return page_of(session, services.archives, Shelf("marked", get_run(session, run_id).id), listing)


@router.get("/map")
def get_map(run_id: int, services: Served) -> ArchiveMap:
    """Every elite's place in a flat projection of the descriptors."""
    with services.database.snapshot() as session:
        run = get_run(session, run_id)
        table, layout = services.archives.layout(session, run)
        labels = elite_labels(session, run, table)
    x, y = (layout.points if layout else np.zeros((0, 2))).round(4).T.tolist()
    return ArchiveMap(
        layout=layout.number if layout else 0,
        ids=table.ids.tolist(),
        x=x,
        y=y,
        category=table.category.tolist(),
        label=[labels.get(row) for row in range(len(table.ids))],
        fitness=table.fitness.round(5).tolist(),
        speed=np.where(np.isnan(table.speed), np.array(None), table.speed.round(4)).tolist(),
        generation=table.generation.tolist(),
    )


@router.get(
    "/elites",
    response_class=Response,
    responses=described(*(media_type for _, media_type in FILES.values())),
    dependencies=LONG,
)
def download_elites(run_id: int, download: Annotated[Download, Query()], services: Served) -> Response:
    """The elites or the marked that pass the filters, with the version, seed and settings behind them."""
    with services.database.snapshot() as session:
        run = get_run(session, run_id)
        selection = selection_of(session, services.archives, Shelf(download.among, run_id), download)
        ids = [one for _, one in places(session, selection)]
        origin = provenance(run.settings, run.seed)
        elites = (
            elite for group in in_groups(ids, 200) for elite in load_individuals(session, group).items()
        )

        def write(file: IO[bytes]) -> None:
            if download.format == "csv":
                write_csv(file, load_cards(session, ids, run_id), origin)
            elif download.format == "npz":
                bodies = (one.body for _, one in elites)
                write_npz(file, load_cards(session, ids, run_id), body_shapes(session, ids), bodies, origin)
            else:
                names = names_of(session, ids)
                patterns = (elite_pattern(one, names.get(number, ""), number) for number, one in elites)
                file.writelines(text.encode() for text in stream_patterns(patterns, origin))

        suffix, media_type = FILES[download.format]
        return spooled(write, attachment(run.name, f"{run.preset}-{run.id}", suffix), media_type)
