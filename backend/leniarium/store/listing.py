"""Lists of individuals, such as an archive or the library, filtered, sorted and paged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Row, Select, and_, bindparam, func, or_, select, true, tuple_
from sqlalchemy.orm import Session

from leniarium.lenia.pattern import Grid
from leniarium.limits import MAX_ID
from leniarium.store.database import in_groups
from leniarium.store.grids import load_grids
from leniarium.store.lifecycle import NotFoundError
from leniarium.store.models import Elite, StoredGrid, StoredIndividual
from leniarium.store.pruning import is_marked

ShelfKind = Literal["archive", "rejected", "marked", "library"]
Place = tuple[float, int]
"""Where an individual comes in a sorted list: the measure, negated if the order descends, then its id."""

_LAST = 1e300  # the place of a measure that an individual lacks
_BODY = select(StoredIndividual.body_hash, StoredIndividual.size, StoredIndividual.R).filter_by(
    id=bindparam("id")
)


@dataclass(frozen=True)
class Shelf:
    """A set of individuals that can be listed."""

    kind: ShelfKind
    run_id: int | None = None

    def select(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        if self.kind == "archive":
            joined = select(*columns).select_from(Elite).join(StoredIndividual)
            return joined.where(Elite.run_id == self.run_id)
        every = select(*columns).select_from(StoredIndividual)
        if self.kind == "library":
            return every.where(StoredIndividual.in_library == true())
        if self.kind == "marked":
            return every.where(StoredIndividual.run_id == self.run_id, is_marked())
        # A subquery, or a filter could lead the planner through all of the run's individuals.
        sample = select(StoredIndividual.id).filter_by(run_id=self.run_id)
        return every.where(self.id.in_(sample.where(StoredIndividual.rejection.is_not(None)).correlate(None)))

    @property
    def id(self) -> Any:
        """The id column that the set's own index is ordered by."""
        return Elite.individual_id if self.kind == "archive" else StoredIndividual.id


@dataclass(frozen=True)
class Selection:
    """Some of a shelf. An empty sequence allows everything."""

    shelf: Shelf
    labels: Sequence[str | None] = ()
    categories: Sequence[str] = ()
    behaviours: Sequence[str] = ()
    starred: bool | None = None
    disagreeing: bool = False
    cell: int | None = None
    ranges: Sequence[tuple[str, float, float]] = ()
    ids: Sequence[int] | None = None

    def select(self, *columns: Any) -> Select[*tuple[Any, ...]]:
        return self.shelf.select(*columns).where(*self._conditions())

    def _conditions(self) -> list[ColumnElement[bool]]:
        row = StoredIndividual
        found: list[ColumnElement[bool]] = [
            getattr(row, measure).between(low, high) for measure, low, high in self.ranges
        ]
        if self.labels:
            found.append(or_(*(row.label == label for label in self.labels)))
        if self.categories:
            found.append(row.category.in_(self.categories))
        if self.behaviours:
            found.append(row.behaviour.in_(self.behaviours))
        if self.starred is not None:
            found.append(row.starred == self.starred)
        if self.disagreeing:
            found.append(and_(row.label != "unsure", row.label != row.category))
        if self.cell is not None:
            in_cell = select(Elite.individual_id).filter_by(run_id=self.shelf.run_id, cell=self.cell)
            found.append(self.shelf.id.in_(in_cell.correlate(None)))
        if self.ids is not None:
            # Written into the statement, since a form may have more members than a statement has parameters.
            found.append(self.shelf.id.in_(bindparam("ids", list(self.ids), literal_execute=True)))
        return found


def count(session: Session, selection: Selection) -> int:
    shelf = selection.shelf
    if shelf.kind == "archive" and selection == Selection(shelf):
        return session.execute(select(func.count()).where(Elite.run_id == shelf.run_id)).scalar_one()
    return int(session.execute(selection.select(func.count())).scalar_one())


def places(
    session: Session,
    selection: Selection,
    measure: str = "id",
    descending: bool = False,
    after: Place | None = None,
    limit: int | None = None,
) -> list[Place]:
    """In order. Paging by place, not by offset, neither repeats nor skips while the archive changes."""
    key = selection.shelf.id
    if measure == "id":
        query = selection.select(key * (-1.0 if descending else 1.0), key).order_by(
            key.desc() if descending else key
        )
        if after is not None:
            query = query.where(key < after[1] if descending else key > after[1])
    else:
        column = getattr(StoredIndividual, measure)
        value = func.coalesce(column * (-1.0 if descending else 1.0), _LAST)
        query = selection.select(value, key).order_by(value, key)
        if after is not None:
            query = query.where(tuple_(value, key) > after)
    return [(float(first), second) for first, second in session.execute(query.limit(limit))]


def load_cards(
    session: Session, ids: Sequence[int], run_id: int | None = None
) -> list[Row[*tuple[Any, ...]]]:
    """What lists show, in the order asked. `cell` and `elite` are of that run, or else of its own."""
    row = StoredIndividual
    archive = Elite.run_id == (row.run_id if run_id is None else run_id)
    query = select(
        row.id, row.run_id, row.label, row.name, row.note, row.code, row.starred, row.in_library, row.record,
        Elite.cell, Elite.run_id.is_not(None).label("elite"),
    ).outerjoin(Elite, and_(archive, Elite.individual_id == row.id))  # fmt: skip
    found = {
        one.id: one for group in in_groups(ids) for one in session.execute(query.where(row.id.in_(group)))
    }
    return [found[one] for one in ids if one in found]


def get_card(session: Session, individual_id: int) -> Row[*tuple[Any, ...]]:
    cards = load_cards(session, [individual_id]) if 0 < individual_id <= MAX_ID else []
    if not cards:
        raise missing(individual_id)
    return cards[0]


def load_body(session: Session, individual_id: int) -> tuple[Grid, int, float]:
    """Its grown body, the size of its world and its R: all that a thumbnail needs."""
    found = (
        session.connection().execute(_BODY, {"id": individual_id}).first()
        if 0 < individual_id <= MAX_ID
        else None
    )
    if found is None:
        raise missing(individual_id)
    body_hash, size, radius = found
    return load_grids(session, [body_hash])[body_hash], size, radius


def body_shapes(session: Session, ids: Sequence[int]) -> list[tuple[int, ...]]:
    """Channels, height and width, in the order asked."""
    row, grid = StoredIndividual, StoredGrid
    query = select(row.id, grid.channels, grid.height, grid.width).join(grid, grid.hash == row.body_hash)
    found = {
        one: tuple(shape)
        for group in in_groups(ids)
        for one, *shape in session.execute(query.where(row.id.in_(group)))
    }
    return [found[one] for one in ids]


def home_of(card: Row[*tuple[Any, ...]], kind: ShelfKind | None = None) -> Shelf:
    """The shelf on which its relatives are found, or else its run's shelf of that kind."""
    if card.run_id is None or kind == "library":
        return Shelf("library")
    return Shelf(kind or ("rejected" if card.record["rejection"] else "archive"), card.run_id)


def missing(individual_id: int) -> NotFoundError:
    return NotFoundError(f"there is no individual {individual_id}")
