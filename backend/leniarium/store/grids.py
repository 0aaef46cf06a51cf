"""Grids, compressed and stored once each by their content."""

import hashlib
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from sqlalchemy import delete, exists, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from leniarium.lenia.pattern import Grid
from leniarium.store.database import in_groups
from leniarium.store.models import StoredGrid, StoredIndividual


def grid_row(grid: Grid) -> dict[str, Any]:
    cells = np.ascontiguousarray(grid, dtype=np.uint8)
    channels, height, width = cells.shape
    digest = hashlib.sha256(f"{channels},{height},{width}".encode())
    digest.update(cells.tobytes())
    # Only runs of one value repeat in a grid, and looking for nothing else is several times faster.
    packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
    data = packer.compress(cells.tobytes()) + packer.flush()
    return {
        "hash": digest.hexdigest()[:32],
        "channels": channels,
        "height": height,
        "width": width,
        "data": data,
    }


def add_grids(session: Session, rows: Iterable[Mapping[str, Any]]) -> None:
    # In one order, so that two runs that store the same grids cannot deadlock.
    distinct = [row for _, row in sorted({row["hash"]: row for row in rows}.items())]
    if distinct:
        dialect = sqlite if session.get_bind().dialect.name == "sqlite" else postgresql
        session.connection().execute(dialect.insert(StoredGrid).on_conflict_do_nothing(), distinct)


def load_grids(session: Session, hashes: Iterable[str]) -> dict[str, Grid]:
    grids = {}
    columns = select(
        StoredGrid.hash, StoredGrid.data, StoredGrid.channels, StoredGrid.height, StoredGrid.width
    )
    for group in in_groups(list(set(hashes))):
        for name, data, *shape in session.execute(columns.where(StoredGrid.hash.in_(group))):
            grids[name] = np.frombuffer(bytearray(zlib.decompress(data)), np.uint8).reshape(shape)
    return grids


def drop_unused_grids(session: Session, hashes: Iterable[str]) -> None:
    for group in in_groups(list(set(hashes))):
        session.execute(
            delete(StoredGrid).where(
                StoredGrid.hash.in_(group),
                ~exists().where(StoredIndividual.start_hash == StoredGrid.hash),
                ~exists().where(StoredIndividual.body_hash == StoredGrid.hash),
            )
        )
