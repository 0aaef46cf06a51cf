"""Small runs, made-up individuals, and ways to compare archives."""

from functools import cache

import numpy as np
import pytest
from sqlalchemy import func, select

from leniarium.lenia.rule import Kernel, Rule
from leniarium.observe.forms import FINGERPRINT_SIZE
from leniarium.observe.measurements import Behaviour, Statistics
from leniarium.search.individual import Individual
from leniarium.search.presets import load_settings
from leniarium.search.report import Placement, Progress, Report
from leniarium.store import leases, lifecycle
from leniarium.store.broker import Broker
from leniarium.store.changes import Changes
from leniarium.store.commits import commit_slice
from leniarium.store.individuals import load_elites
from leniarium.store.models import Elite, StoredIndividual
from leniarium_worker.presence import Presence

TINY_THESIS = {
    "size": 64,
    "steps": 100,
    "population": 16,
    "generations": 6,
    "warmup.generations": 2,
    "archive.cells": 100,
    "rebuilds": [0, 3],
}
PROGRESS = Progress(
    phase="exploring",
    step=1,
    steps=9,
    generation=1,
    evaluations=8,
    elites=1,
    cells=1,
    forms=1,
    loss=None,
    collapsed=False,
)


def tiny_settings(**overrides):
    return load_settings("thesis-2", TINY_THESIS | overrides)


def made_up(key, parents=(), **fields):
    chance = np.random.default_rng(key)
    individual = Individual(
        key=key,
        generation=key // 10,
        rule=Rule(R=13, T=10, kernels=(Kernel(mu=chance.uniform(0.1, 0.3), sigma=0.015),)),
        start=chance.integers(0, 256, (1, 6, 5), np.uint8),
        body=chance.integers(0, 256, (1, 4, 7), np.uint8),
        parents=parents,
        size=64,
        steps=100,
        fitness=chance.random(),
        category="animal",
        statistics=Statistics(
            mass=0.1, volume=0.2, density=0.5, centre=(1, 2), direction=(0, 1), asymmetry=0
        ),
        behaviour=Behaviour(name="gliding", speed=0.5, period=None, symmetry=1, radius=0.4),
        fingerprint=chance.random(FINGERPRINT_SIZE, np.float32),
    )
    return individual.model_copy(update=fields)


def plain(individual):
    """Everything about it, in a form that == compares exactly."""
    return {
        name: (value.dtype.str, value.shape, value.tobytes()) if isinstance(value, np.ndarray) else value
        for name, value in individual
    }


def new_run(database, settings=None, seed=1, **options):
    with database.write() as session:
        return lifecycle.create_run(
            session, settings or tiny_settings(), preset="test", seed=seed, **options
        ).id


def stored_run(database, run_id):
    with database.read() as session:
        return lifecycle.get_run(session, run_id)


def change(database, action, *arguments, **options):
    with database.write() as session:
        return action(session, *arguments, **options)


def count(database, table, *conditions):
    with database.read() as session:
        return session.scalar(select(func.count()).select_from(table).where(*conditions))


def ids_by_key(database, run_id):
    with database.read() as session:
        return dict(
            session.execute(select(StoredIndividual.key, StoredIndividual.id).filter_by(run_id=run_id)).all()
        )


def annotate(database, individual_id, **fields):
    with database.write() as session:
        for name, value in fields.items():
            setattr(session.get(StoredIndividual, individual_id), name, value)


def take(database, run_id, worker="test", seconds=30):
    run = change(database, leases.claim, run_id, stored_run(database, run_id).seq, worker, seconds)
    return run and leases.Lease(run.id, run.seq, run.token)


def report(*kept, removed=(), rejected=()):
    placed = {one.key: Placement(cell=one.key, descriptor=(one.fitness, 0.5)) for one in kept}
    return Report(kept=kept, placed=placed, removed=removed, rejected=rejected, progress=PROGRESS)


def commit(database, lease, *reports, checkpoint=b"state", finished=False):
    changes = Changes(seconds=1.0)
    for one in reports:
        changes.add(one)
    return commit_slice(database, lease, changes, PROGRESS, checkpoint, finished)


def stored_archive(database, run_id):
    with database.snapshot() as session:
        individuals = load_elites(session, run_id)
        return {
            individuals[elite.individual_id].key: (
                plain(individuals[elite.individual_id]),
                elite.cell,
                tuple(elite.descriptor),
            )
            for elite in session.scalars(select(Elite).filter_by(run_id=run_id))
        }


@cache
def undisturbed_archive(settings, seed):
    """What the search gives by itself, with no store, slices or checkpoints."""
    from leniarium.search.aml import Search
    from leniarium.search.evaluation import evaluate

    search, individuals, places = Search(settings, seed, device="cpu"), {}, {}
    while not search.done:
        told = search.tell([evaluate(settings, search.ask())])
        individuals |= {one.key: one for one in told.kept}
        places = {key: place for key, place in (places | told.placed).items() if key not in told.removed}
    assert places
    return {key: (plain(individuals[key]), place.cell, place.descriptor) for key, place in places.items()}


@pytest.fixture
def new_driver(database):
    """Makes a worker's driver in this process, each with an empty cache."""
    from leniarium_worker.driver import Driver

    broker, presences = Broker(database.config), []

    def make(**options):
        presences.append(Presence(database, "cpu"))
        driver = Driver(database, broker, presences[-1], **options)
        driver.presence = presences[-1]
        return driver

    yield make
    for presence in presences:
        presence.depart(patience=10)
    broker.close()
