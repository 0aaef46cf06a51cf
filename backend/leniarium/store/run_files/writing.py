"""Writing a run file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import TypeAdapter
from sqlalchemy import select, union
from sqlalchemy.orm import Session, aliased

from leniarium import __version__
from leniarium.search.report import Placement
from leniarium.store.checkpoints import load_checkpoint
from leniarium.store.database import Database, in_groups
from leniarium.store.individuals import founder_ids, load_individuals
from leniarium.store.lifecycle import get_run
from leniarium.store.models import Elite, Founder, Milestone, Parentage, StoredGrid
from leniarium.store.models import StoredIndividual as Row
from leniarium.store.run_files import layout
from leniarium.store.weights import load_weights

PAGE_INDIVIDUALS = 250
PAGE_BYTES = 32 << 20


def export_run(database: Database, run_id: int, file: IO[bytes]) -> None:
    """The run as it stands at this moment, even while it goes on. `file` need not be seekable."""
    with database.snapshot() as session:
        run = get_run(session, run_id)
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            pages = 0
            for ids in _pages(session, _members(session, run_id)):
                for name, data in zip(layout.page_names(pages), _page(session, run_id, ids), strict=True):
                    archive.writestr(name, data)
                pages += 1
            if checkpoint := load_checkpoint(session, run_id):
                archive.writestr(layout.CHECKPOINT, checkpoint)
            if weights := load_weights(session, run_id):
                archive.writestr(layout.WEIGHTS, weights)
            milestones = session.scalars(select(Milestone).filter_by(run_id=run_id).order_by(Milestone.seq))
            manifest = layout.Manifest(
                format=layout.FORMAT,
                version=layout.VERSION,
                leniarium=__version__,
                run=layout.RunFacts.model_validate(run),
                milestones=[layout.MilestoneFacts.model_validate(one) for one in milestones],
                founders=founder_ids(session, run_id),
                pages=pages,
            )
            archive.writestr(layout.MANIFEST, manifest.model_dump_json(indent=1))


def _members(session: Session, run_id: int) -> list[int]:
    """The run's individuals, its founders, and their ancestors. A parent's id is below its child's."""
    line = select(Founder.individual_id.label("id")).filter_by(run_id=run_id).cte(recursive=True)
    line = line.union(select(Parentage.parent_id).join(line, line.c.id == Parentage.child_id))
    return sorted(session.scalars(union(select(line.c.id), select(Row.id).filter_by(run_id=run_id))))


def _pages(session: Session, ids: Sequence[int]) -> Iterator[list[int]]:
    start, body = aliased(StoredGrid), aliased(StoredGrid)
    cells = start.channels * start.height * start.width + body.channels * body.height * body.width
    sizes = (
        select(Row.id, cells).join(start, start.hash == Row.start_hash).join(body, body.hash == Row.body_hash)
    )
    for group in in_groups(ids, PAGE_INDIVIDUALS):
        page: list[int] = []
        used = 0
        for one, size in session.execute(sizes.where(Row.id.in_(group)).order_by(Row.id)).all():
            if page and used + size > PAGE_BYTES:
                yield page
                page, used = [], 0
            page.append(one)
            used += size
        yield page


def _page(session: Session, run_id: int, ids: list[int]) -> tuple[bytes, bytes]:
    parents = defaultdict(list)
    for link in session.scalars(
        select(Parentage).where(Parentage.child_id.in_(ids)).order_by(Parentage.position)
    ):
        parents[link.child_id].append(link.parent_id)
    placements = {
        elite.individual_id: Placement(cell=elite.cell, descriptor=tuple(elite.descriptor))
        for elite in session.scalars(
            select(Elite).where(Elite.run_id == run_id, Elite.individual_id.in_(ids))
        )
    }
    entries = [
        layout.Entry(
            id=row.id,
            in_run=row.run_id == run_id,
            transient=row.prune_at is not None,
            parents=parents[row.id],
            placement=placements.get(row.id),
            annotations=layout.Annotations.model_validate(row),
            individual=row.record,
        )
        for row in session.scalars(select(Row).where(Row.id.in_(ids)).order_by(Row.id))
    ]
    arrays: dict[str, NDArray[Any]] = {}
    for one, individual in load_individuals(session, ids).items():
        for name in ("start", "body", "fingerprint"):
            if (array := getattr(individual, name)) is not None:
                arrays[f"{one}.{name}"] = np.ascontiguousarray(array)
    return TypeAdapter(list[layout.Entry]).dump_json(entries), safetensors.numpy.save(arrays)
