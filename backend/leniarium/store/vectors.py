"""Individuals as rows of numbers, for the analyses that take a whole archive."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Select, case, func, select
from sqlalchemy.orm import Session

from leniarium.observe.measurements import Category
from leniarium.store.database import in_groups
from leniarium.store.listing import Shelf
from leniarium.store.models import Elite, StoredGrid, StoredIndividual

Ids = NDArray[np.int64]
Vectors = NDArray[np.float32]

_CATEGORIES = get_args(Category)


@dataclass(frozen=True)
class ArchiveTable:
    """What never changes of each elite until it is placed again, in order of id."""

    ids: Ids
    generation: NDArray[np.int64]
    fitness: NDArray[np.float64]
    mass: NDArray[np.float64]
    speed: NDArray[np.float64]
    """NaN where it was not measured."""
    category: NDArray[np.str_]
    behaviour: NDArray[np.str_]
    """Empty where it was not measured."""
    descriptors: Vectors

    def rows_of(self, ids: Sequence[int] | Ids) -> NDArray[np.intp]:
        """-1 for one that is not an elite."""
        rows = np.searchsorted(self.ids, ids)
        return np.where(np.append(self.ids, -1)[rows] == ids, rows, -1)


def read_archive(
    session: Session, run_id: int, since: tuple[int, ArchiveTable] | None = None
) -> ArchiveTable:
    """Given the table as it was after some slice, reads only the elites that were placed later."""
    row = StoredIndividual
    query = Shelf("archive", run_id).select(
        Elite.individual_id, row.generation, row.fitness, row.mass, row.speed, row.category,
        func.coalesce(row.behaviour, ""), Elite.descriptor,
    )  # fmt: skip
    rows = session.connection().execute(query.where(Elite.seq > since[0]) if since else query).all()
    *values, descriptors = zip(*rows, strict=True) if rows else [()] * len(fields(ArchiveTable))
    kinds = (np.int64, np.int64, np.float64, np.float64, np.float64, np.str_, np.str_)
    columns: list[Any] = [np.array(column, kind) for column, kind in zip(values, kinds, strict=True)]
    columns.append(np.array(descriptors, np.float32).reshape(len(rows), -1 if rows else 0))
    if since:
        elites = session.connection().scalars(select(Elite.individual_id).filter_by(run_id=run_id)).all()
        old = since[1]
        kept = np.isin(old.ids, elites) & ~np.isin(old.ids, columns[0])
        if kept.any():
            earlier = [getattr(old, field.name)[kept] for field in fields(old)]
            columns = (
                [np.concatenate(pair) for pair in zip(earlier, columns, strict=True)] if rows else earlier
            )
    order = np.argsort(columns[0])
    return ArchiveTable(*(column[order] for column in columns))


def read_fingerprints(session: Session, shelf: Shelf) -> tuple[Ids, Vectors]:
    """Of those that have one, in order of id."""
    query = shelf.select(shelf.id, StoredIndividual.fingerprint).order_by(shelf.id)
    return _stack(session.connection().execute(query.where(StoredIndividual.fingerprint.is_not(None))).all())


def other_fingerprints(session: Session, run_id: int | None) -> Iterator[tuple[Ids, Vectors]]:
    """Those of the elites that other runs found, a few thousand at a time."""
    row = StoredIndividual
    query = select(row.id, row.fingerprint).join(Elite).where(Elite.run_id == row.run_id)
    query = query.where(Elite.run_id.is_distinct_from(run_id), row.fingerprint.is_not(None))
    for rows in session.execute(query.execution_options(yield_per=4096)).partitions():
        yield _stack(rows)


def read_features(session: Session, ids: Sequence[int]) -> Vectors:
    """What the classifier knows of each, in the order asked. NaN is a measure that it lacks."""
    found = np.full((len(ids), len(_FEATURES.selected_columns) - 1), np.nan, np.float32)
    rows = {one: row for row, one in enumerate(ids)}
    for group in in_groups(ids, 2000):
        for one, *features in session.connection().execute(_FEATURES.where(StoredIndividual.id.in_(group))):
            found[rows[one]] = features
    return found


def categories_of(features: Vectors) -> NDArray[np.str_]:
    """The automatic class is the first feature."""
    return np.take(_CATEGORIES, features[:, 0].astype(int))


def _features() -> Select[*tuple[Any, ...]]:
    row = StoredIndividual
    area = row.size * row.size / (row.R * row.R)  # of the world, in R²
    return select(
        row.id, case({name: code for code, name in enumerate(_CATEGORIES)}, value=row.category),
        row.mass, row.mass * area, row.volume, row.volume * area, row.density, func.abs(row.asymmetry),
        row.fitness, row.speed, row.period, row.symmetry, row.radius, row.mu, row.sigma, row.R,
        StoredGrid.height / row.R, StoredGrid.width / row.R,
    ).join(StoredGrid, StoredGrid.hash == row.body_hash)  # fmt: skip


_FEATURES = _features()


def _stack(rows: Sequence[Sequence[object]]) -> tuple[Ids, Vectors]:
    ids, blobs = zip(*rows, strict=True) if rows else ((), ())
    vectors = np.frombuffer(bytearray().join(blobs), "<f4").reshape(len(ids), -1 if ids else 0)
    return np.array(ids, np.int64), vectors
