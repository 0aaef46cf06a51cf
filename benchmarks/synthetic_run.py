"""Fill a data folder with a large run, without searching: its elites are variations of the starter animals.

python benchmarks/synthetic_run.py --data-dir D --elites 50000
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from sqlalchemy import insert, literal, select
from sqlalchemy.orm import Session

from leniarium.config import load_config
from leniarium.lenia.cores import on_every_core
from leniarium.observe.forms import FORM_RADIUS
from leniarium.search.evaluation import appraise
from leniarium.search.individual import Individual
from leniarium.search.presets import load_settings
from leniarium.search.report import Progress
from leniarium.search.starters import starter_patterns
from leniarium.store.database import Database, open_database
from leniarium.store.individuals import Encoded, add_individuals, add_parents, encode
from leniarium.store.lifecycle import create_run, get_run, set_status
from leniarium.store.milestones import add_milestone
from leniarium.store.models import Elite, Status, StoredIndividual

SLICES = 50
DIMENSIONS = 8


def fill(database: Database, elites: int, others: int = 0, status: Status = "finished") -> int:
    """The run's id. `others` are individuals that are not elites, spread evenly between those that are."""
    random = np.random.default_rng(0)
    animals = [one for one in on_every_core(appraise, starter_patterns()) if one.fingerprint is not None]
    homes = random.normal(size=(len(animals), DIMENSIONS))
    with database.write() as session:
        run_id = create_run(
            session, load_settings("discover"), preset="discover", seed=0, name="synthetic"
        ).id
    previous: list[int] = []
    for seq, keys in enumerate(np.array_split(np.arange(elites), min(SLICES, elites)), 1):
        kinds = random.integers(len(animals), size=len(keys))
        encoded = [
            _vary(animals[kind], key, seq, run_id, random) for kind, key in zip(kinds, keys, strict=True)
        ]
        descriptors = homes[kinds] + 0.35 * random.normal(size=(len(keys), DIMENSIONS))
        with database.write(durable=False) as session:
            ids = add_individuals(session, encoded)
            add_parents(session, [(child, [parent]) for child, parent in zip(ids, previous, strict=False)])
            rows = [
                {"run_id": run_id, "individual_id": one, "cell": key, "seq": seq, "descriptor": descriptor}
                for one, key, descriptor in zip(ids, keys.tolist(), descriptors.tolist(), strict=True)
            ]
            session.execute(insert(Elite), rows)
            _add_others(session, ids, others // elites)
            _advance(session, run_id, int(keys[-1]) + 1)
        previous = ids
    with database.write() as session:
        set_status(session, get_run(session, run_id, lock=True), status)
    return run_id


def _vary(animal: Individual, key: int, generation: int, run_id: int, random: np.random.Generator) -> Encoded:
    """Its fingerprint strays about as far as a form is wide, so some copies fold together and some do not."""
    assert animal.fingerprint is not None
    stray = random.normal(size=animal.fingerprint.shape) * random.uniform(0, 1.3) * FORM_RADIUS
    changes = {
        "key": int(key),
        "generation": generation,
        "fitness": random.random(),
        "fingerprint": (animal.fingerprint + stray / np.sqrt(stray.size)).astype(np.float32),
    }
    return encode(animal.model_copy(update=changes), run_id=run_id)


def _add_others(session: Session, ids: list[int], copies: int) -> None:
    """Copied inside the database, which is many times faster than encoding each."""
    if copies:
        columns = [column for column in StoredIndividual.__table__.columns if column.name != "id"]
        numbers: Any = select(literal(1).label("n")).cte(recursive=True)
        numbers = numbers.union_all(select(numbers.c.n + 1).where(numbers.c.n < copies))
        originals = (
            select(*columns).join(numbers, literal(True)).where(StoredIndividual.id.between(ids[0], ids[-1]))
        )
        session.execute(insert(StoredIndividual).from_select(columns, originals, include_defaults=False))


def _advance(session: Session, run_id: int, elites: int) -> None:
    run = get_run(session, run_id, lock=True)
    seq = run.seq + 1
    progress = Progress(
        phase="exploring", step=seq, steps=SLICES, generation=seq, evaluations=40 * elites,
        elites=elites, cells=elites, forms=elites // 2, loss=1 / seq, collapsed=False,
    )  # fmt: skip
    add_milestone(session, run, progress, seconds=2.0)
    run.seq, run.generation, run.seconds, run.progress = seq, seq, 2.0 * seq, progress.model_dump(mode="json")
    run.checkpoint = run.token  # a run with none is taken to be half imported, and nothing about it is cached


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--elites", type=int, default=5000)
    parser.add_argument("--others", type=int, default=0, help="individuals that are not elites")
    parser.add_argument("--status", choices=["finished", "paused"], default="finished")
    options = parser.parse_args()
    print(
        fill(
            open_database(load_config(data_dir=options.data_dir)),
            options.elites,
            options.others,
            options.status,
        )
    )
