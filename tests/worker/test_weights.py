"""Stored runs that start from another run's weights, and whose individuals carry a CPPN."""

import io

import pytest
from support.runs import count, new_run, plain, stored_archive, stored_run, tiny_settings, undisturbed_archive

from leniarium.errors import InputError
from leniarium.search.aml import Search
from leniarium.search.presets import load_settings
from leniarium.search.weights import weights_of
from leniarium.store.checkpoints import load_checkpoint
from leniarium.store.deletion import delete_run
from leniarium.store.models import ACTIVE, CheckpointPart, Run
from leniarium.store.run_files import export_run, import_run

on_sqlite = pytest.mark.parametrize("installation", ["sqlite"], indirect=True)
BRIEF = {"generations": 2, "warmup.generations": 0, "size": 32}


def finish(database, new_driver, run_id):
    """With a new worker, and so a restore, for each round."""
    while (run := stored_run(database, run_id)).status in ACTIVE:
        drivers = [new_driver(on_round=lambda _: drivers[0].presence.leaving.set())]  # noqa: B023
        drivers[0].advance(run_id, run.seq)
    assert run.status == "finished", run.error
    return run_id


def through_a_file(database, run_id):
    export_run(database, run_id, file := io.BytesIO())
    return import_run(database, file)


def test_the_weights_outlive_their_run_for_the_heir_its_file_and_its_clone(database, new_driver):
    source = finish(database, new_driver, new_run(database, tiny_settings(**BRIEF), seed=5))
    with database.read() as session:
        weights = weights_of(tiny_settings(**BRIEF), load_checkpoint(session, source))
    settings = tiny_settings(**BRIEF, weights_from=source)
    alone = Search(settings, 1, device="cpu", weights=weights)
    while not alone.done:
        alone.play()
    places = alone.archive.placements
    expected = {
        key: (plain(one), places[key].cell, places[key].descriptor)
        for key, one in alone.archive.elites.items()
    }
    assert expected != undisturbed_archive(tiny_settings(**BRIEF), 1)

    heir = new_run(database, settings)
    delete_run(database, source)
    assert stored_archive(database, finish(database, new_driver, heir)) == expected
    imported = through_a_file(database, heir)
    delete_run(database, heir)
    clone = new_run(database, settings, original=imported)
    assert stored_archive(database, finish(database, new_driver, clone)) == expected
    for run_id in (imported, clone):
        delete_run(database, run_id)
    assert count(database, CheckpointPart) == 0


@on_sqlite
def test_weights_that_cannot_serve_are_refused_at_launch(database, new_driver):
    trained = finish(database, new_driver, new_run(database, tiny_settings(**BRIEF)))
    linear = finish(
        database, new_driver, new_run(database, tiny_settings(**BRIEF, descriptor={"kind": "pca"}))
    )
    reasons = {
        trained: "trained with size = 32, and this run has 64",
        linear: "its descriptor, pca, has no trained weights",
        new_run(database): "it has not trained yet",
        99: "there is no run 99",
    }
    for source, reason in reasons.items():
        with pytest.raises(InputError, match=f"weights of run {source}: .*{reason}"):
            new_run(database, tiny_settings(weights_from=source))
    assert count(database, Run) == 3


@on_sqlite
def test_cppns_and_a_population_without_cells_survive_the_store_and_a_run_file(database, new_driver):
    settings = load_settings("novelty-local", {"sampler.kind": "cppn", "population": 60, "generations": 4})
    run_id, expected = (
        finish(database, new_driver, new_run(database, settings)),
        undisturbed_archive(settings, 1),
    )
    assert all(individual["cppn"] and cell is None for individual, cell, _ in expected.values())
    assert stored_archive(database, run_id) == expected
    assert stored_archive(database, through_a_file(database, run_id)) == expected
