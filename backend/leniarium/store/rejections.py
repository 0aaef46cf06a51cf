"""A bounded, even sample of the individuals that a run turned down."""

import random
from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from leniarium.search.individual import Individual
from leniarium.store.models import Run, StoredIndividual
from leniarium.store.pruning import is_annotated, schedule_pruning

SAMPLE_SIZE = 300


def sample_rejected(
    session: Session, run: Run, offered: Sequence[Individual], grace: float
) -> list[Individual]:
    """Those to store, by reservoir sampling. Those whose places they take are left to be pruned."""
    chance = random.Random(run.rejections)  # its own generator, since the global one belongs to the search
    chosen = []
    for individual in offered:
        run.rejections += 1
        if chance.randrange(run.rejections) < SAMPLE_SIZE:
            chosen.append(individual)
    if chosen and run.rejections > SAMPLE_SIZE:
        row = StoredIndividual
        query = select(row.id).where(row.run_id == run.id, row.rejection > "", row.prune_at.is_(None))
        sample = session.scalars(query.where(~is_annotated())).all()
        excess = len(sample) + len(chosen) - SAMPLE_SIZE
        schedule_pruning(session, chance.sample(sample, min(max(0, excess), len(sample))), grace)
    return chosen
