"""The weights that a run starts from. It has its own copy, since their run may train on or be deleted."""

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from leniarium.store.checkpoints import PART_BYTES, WEIGHTS_TOKEN
from leniarium.store.models import CheckpointPart


def save_weights(session: Session, run_id: int, weights: bytes) -> None:
    for position, at in enumerate(range(0, len(weights), PART_BYTES)):
        part = {"run_id": run_id, "token": WEIGHTS_TOKEN, "position": position}
        session.connection().execute(insert(CheckpointPart), part | {"data": weights[at : at + PART_BYTES]})


def load_weights(session: Session, run_id: int) -> bytes | None:
    parts = select(CheckpointPart.data).filter_by(run_id=run_id, token=WEIGHTS_TOKEN)
    return b"".join(session.scalars(parts.order_by(CheckpointPart.position))) or None
