"""Individuals into rows, and back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from leniarium.search.individual import Individual
from leniarium.store.database import in_groups
from leniarium.store.grids import add_grids, grid_row, load_grids
from leniarium.store.models import Elite, Founder, Parentage, StoredIndividual


@dataclass(frozen=True)
class Encoded:
    """An individual made ready for the database, which is best done before the transaction."""

    columns: dict[str, Any]
    grids: tuple[dict[str, Any], dict[str, Any]]


def encode(individual: Individual, **extra: Any) -> Encoded:
    """`extra` sets other columns, such as `run_id` or `name`."""
    start, body = grid_row(individual.start), grid_row(individual.body)
    rule, behaviour, fingerprint = individual.rule, individual.behaviour, individual.fingerprint
    if fingerprint is not None and not np.isfinite(fingerprint).all():
        raise FloatingPointError(f"the fingerprint of individual {individual.key} is not finite")
    record = individual.model_dump(mode="json", exclude={"start", "body", "fingerprint"})
    copied = ("key", "generation", "origin", "fitness", "category", "rejection", "size", "steps")
    columns = {
        **{name: record[name] for name in copied},
        **{name: record["statistics"][name] for name in ("mass", "volume", "density", "asymmetry")},
        **{name: getattr(behaviour, name, None) for name in ("speed", "period", "symmetry", "radius")},
        "behaviour": behaviour.name if behaviour else None,
        "R": rule.R,
        "T": rule.T,
        "mu": rule.kernels[0].mu,
        "sigma": rule.kernels[0].sigma,
        "kernels": len(rule.kernels),
        "channels": rule.channels,
        "start_hash": start["hash"],
        "body_hash": body["hash"],
        "record": record,
        "fingerprint": None if fingerprint is None else fingerprint.astype("<f4").tobytes(),
    }
    return Encoded(columns | extra, (start, body))


def add_individuals(session: Session, encoded: Sequence[Encoded]) -> list[int]:
    """Their new ids, in order."""
    if not encoded:
        return []
    add_grids(session, (grid for one in encoded for grid in one.grids))
    statement = insert(StoredIndividual).returning(StoredIndividual.id).execution_options(render_nulls=True)
    # Ids rise in the order of the rows. Asking SQLAlchemy to sort them would insert one row at a time.
    return sorted(session.scalars(statement, [one.columns for one in encoded]))


def add_parents(session: Session, families: Iterable[tuple[int, Sequence[int]]]) -> None:
    """Each family is a child's id and its parents' ids."""
    rows = [
        {"child_id": child, "position": position, "parent_id": parent}
        for child, parents in families
        for position, parent in enumerate(parents)
    ]
    if rows:
        session.connection().execute(insert(Parentage), rows)


def to_fingerprint(data: bytes) -> NDArray[np.float32]:
    return np.frombuffer(data, "<f4").astype(np.float32)


def load_individuals(session: Session, ids: Iterable[int]) -> dict[int, Individual]:
    """By id, in the order asked. Ids that do not exist are left out."""
    row = StoredIndividual
    columns = select(row.id, row.record, row.start_hash, row.body_hash, row.fingerprint)
    individuals = {}
    for group in in_groups(list(ids)):
        rows = {found.id: found for found in session.execute(columns.where(row.id.in_(group)))}
        grids = load_grids(
            session, (name for one in rows.values() for name in (one.start_hash, one.body_hash))
        )
        for one in (rows[wanted] for wanted in group if wanted in rows):
            individuals[one.id] = Individual(
                **one.record,
                start=grids[one.start_hash],
                body=grids[one.body_hash],
                fingerprint=None if one.fingerprint is None else to_fingerprint(one.fingerprint),
            )
    return individuals


def load_elites(session: Session, run_id: int) -> dict[int, Individual]:
    """A run's archive by id, oldest first."""
    ids = select(Elite.individual_id).where(Elite.run_id == run_id).order_by(Elite.individual_id)
    return load_individuals(session, session.scalars(ids))


def founder_ids(session: Session, run_id: int) -> list[int]:
    ids = select(Founder.individual_id).where(Founder.run_id == run_id).order_by(Founder.position)
    return list(session.scalars(ids))


def starred_keys(session: Session, run_id: int) -> list[int]:
    """Of the run's own individuals, and of its founders."""
    own = select(StoredIndividual.key).filter_by(run_id=run_id, starred=True)
    founders = (
        select(Founder.position).filter_by(run_id=run_id).join(StoredIndividual).filter_by(starred=True)
    )
    return sorted([*session.scalars(own), *(-1 - position for position in session.scalars(founders))])
