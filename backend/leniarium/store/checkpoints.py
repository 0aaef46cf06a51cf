"""Checkpoints, in parts with a transaction each, so that a label never waits behind a whole one.

Parts count for nothing until a slice's commit points the run at their token.
"""

from typing import IO

from sqlalchemy import delete, func, insert, select
from sqlalchemy.orm import Session

from leniarium.store.database import Database
from leniarium.store.models import CheckpointPart, Run

PART_BYTES = 1 << 20
WEIGHTS_TOKEN = -1
"""No lease has it. Its parts hold the weights that the run started from, and last as long as the run."""


class LostPartsError(RuntimeError):
    """A checkpoint was staged, and the database no longer has all of it."""


def stage_checkpoint(database: Database, run_id: int, token: int, checkpoint: IO[bytes]) -> int:
    """Gives the number of parts, for `check_staged`."""
    parts = 0
    while data := checkpoint.read(PART_BYTES):
        part = {"run_id": run_id, "token": token, "position": parts, "data": data}
        with database.write(durable=False) as session:
            session.connection().execute(insert(CheckpointPart), part)
        parts += 1
    return parts


def check_staged(session: Session, run_id: int, token: int, parts: int) -> None:
    """Staging does not wait for the disk, so a database that has crashed since may have lost some."""
    staged = select(func.count()).select_from(CheckpointPart).filter_by(run_id=run_id, token=token)
    if (found := session.scalar(staged)) != parts:
        raise LostPartsError(f"the database kept {found} of the {parts} parts of a checkpoint")


def load_checkpoint(session: Session, run_id: int) -> bytes | None:
    parts = (
        select(CheckpointPart.data)
        .join(Run, (Run.id == CheckpointPart.run_id) & (Run.checkpoint == CheckpointPart.token))
        .where(Run.id == run_id)
        .order_by(CheckpointPart.position)
    )
    return b"".join(session.scalars(parts)) or None


def drop_stale_checkpoints(database: Database, run_id: int) -> None:
    """All but the run's own, and the one that its worker may be writing."""
    with database.read() as session:
        stale = session.execute(
            select(CheckpointPart.token, CheckpointPart.position)
            .join(Run)
            .where(Run.id == run_id, CheckpointPart.token < Run.token, CheckpointPart.token != WEIGHTS_TOKEN)
            .where(CheckpointPart.token.is_distinct_from(Run.checkpoint))
        ).all()
    for token, position in stale:
        with database.write(durable=False) as session:
            session.execute(delete(CheckpointPart).filter_by(run_id=run_id, token=token, position=position))
