"""The one fenced transaction that ends a slice."""

import shutil
from collections.abc import Iterable
from io import BytesIO

from sqlalchemy import delete, insert, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from leniarium.search.individual import Individual
from leniarium.search.report import Progress
from leniarium.store.changes import Changes
from leniarium.store.checkpoints import check_staged, drop_stale_checkpoints, stage_checkpoint
from leniarium.store.clock import Now
from leniarium.store.database import Database, in_groups
from leniarium.store.events import add_event
from leniarium.store.individuals import Encoded, add_individuals, add_parents, encode, founder_ids
from leniarium.store.leases import Lease, fenced
from leniarium.store.lifecycle import set_status
from leniarium.store.milestones import add_milestone
from leniarium.store.models import Elite, Run, StoredIndividual
from leniarium.store.pruning import schedule_pruning
from leniarium.store.rejections import sample_rejected
from leniarium.store.studies.surveys import save_survey

Newcomers = dict[int, tuple[Individual, Encoded]]
"""By key."""


class DiskFullError(OSError):
    """There is too little room to go on."""


def commit_slice(
    database: Database, lease: Lease, changes: Changes, progress: Progress, checkpoint: bytes, finished: bool
) -> Lease | None:
    """The lease on the next slice, or None if the run was no longer ours and nothing was written."""
    check_room(database, len(checkpoint))
    new = {one.key: (one, encode(one, run_id=lease.run_id)) for one in changes.worth_storing()}
    try:
        parts = stage_checkpoint(database, lease.run_id, lease.token, BytesIO(checkpoint))
    except IntegrityError:  # the run has been deleted
        return None
    with database.write() as session:
        if run := fenced(session, lease):
            check_staged(session, run.id, lease.token, parts)
            _advance(session, run, changes, progress, new, database.config.grace_seconds)
            if changes.survey:
                save_survey(session, run.id, changes.survey)
            if finished:
                set_status(session, run, "finished")
    drop_stale_checkpoints(database, lease.run_id)
    return Lease(run.id, run.seq, run.token) if run else None


def _advance(
    session: Session, run: Run, changes: Changes, progress: Progress, new: Newcomers, grace: float
) -> None:
    for one in sample_rejected(session, run, changes.rejected, grace):
        new.setdefault(one.key, (one, encode(one, run_id=run.id)))
    added, removed = _apply(session, run, changes, new, grace)
    add_milestone(session, run, progress, changes.seconds)
    now = session.execute(select(Now())).scalar_one()
    run.seq += 1
    run.checkpoint, run.token, run.attempts = run.token, run.token + 1, 1
    run.seconds, run.advanced_at = run.seconds + changes.seconds, now
    run.generation, run.progress = progress.generation, progress.model_dump(mode="json")
    if changes.rebuilt:
        run.rebuilt_seq = run.seq
    news = {"added": added, "removed": removed, "rebuilt": changes.rebuilt}
    add_event(session, run, "slice", progress=run.progress, seconds=run.seconds, **news)


def _apply(
    session: Session, run: Run, changes: Changes, new: Newcomers, grace: float
) -> tuple[list[int], list[int]]:
    """Write the individuals and the archive. Gives the ids of those that joined it, and that left."""
    parents = {key for one, _ in new.values() for key in one.parents}
    ids = _stored_ids(session, run.id, {*new, *parents, *changes.placed, *changes.removed})
    old = set(ids)
    fresh = sorted(new.keys() - old)
    ids.update(zip(fresh, add_individuals(session, [new[key][1] for key in fresh]), strict=True))
    add_parents(session, ((ids[key], [ids[p] for p in new[key][0].parents if p in ids]) for key in fresh))

    connection = session.connection()
    removed = sorted(ids[key] for key in changes.removed & old)
    moved = [ids[key] for key in changes.placed.keys() & old]
    for group in in_groups(removed + moved):
        connection.execute(delete(Elite).where(Elite.run_id == run.id, Elite.individual_id.in_(group)))
    rows = [
        {
            "run_id": run.id,
            "individual_id": ids[key],
            "seq": run.seq + 1,
            "cell": at.cell,
            "descriptor": at.descriptor,
        }
        for key, at in changes.placed.items()
    ]
    if rows:
        connection.execute(insert(Elite), rows)
    schedule_pruning(session, removed, grace)
    return [ids[key] for key in fresh if key in changes.placed], removed


def _stored_ids(session: Session, run_id: int, keys: Iterable[int]) -> dict[int, int]:
    """By key, for those that are stored. They are locked against pruning."""
    keys = sorted(keys)
    ids = {}
    if keys and keys[0] < 0:
        ids = {-1 - position: one for position, one in enumerate(founder_ids(session, run_id))}
    row = StoredIndividual
    for group in in_groups(keys):
        query = select(row.key, row.id).where(row.run_id == run_id, row.key.in_(group))
        ids.update(session.execute(query.with_for_update(read=True, key_share=True)).all())
    return ids


def check_room(database: Database, needed: int) -> None:
    """Only SQLite's disk can be seen from here."""
    if database.file:
        free = shutil.disk_usage(database.file.parent).free
        if free < needed + (database.config.min_free_mb << 20):
            raise DiskFullError(f"only {free >> 20:,} MB are free")
