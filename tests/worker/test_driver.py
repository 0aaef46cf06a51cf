import io
from itertools import count as counter

import pytest
import torch
from sqlalchemy import delete, event, select
from support.runs import (
    annotate,
    change,
    commit,
    count,
    ids_by_key,
    made_up,
    new_run,
    report,
    stored_archive,
    stored_run,
    take,
    tiny_settings,
    undisturbed_archive,
)

from leniarium.search.aml import Search
from leniarium.search.descriptors import DivergedError
from leniarium.search.presets import load_settings
from leniarium.store.leases import MAX_ATTEMPTS
from leniarium.store.lifecycle import extend_run, pause_run, resume_run
from leniarium.store.models import ACTIVE, CheckpointPart, Milestone, Parentage
from leniarium.store.run_files import export_run, import_run

SMALL = {"generations": 3, "population": 100}
on_sqlite = pytest.mark.parametrize("installation", ["sqlite"], indirect=True)


def advance(database, driver, run_id):
    driver.advance(run_id, stored_run(database, run_id).seq)
    return stored_run(database, run_id)


def one_slice(database, new_driver, run_id):
    """By a new worker, which is told to leave during its first round."""
    driver = new_driver(on_round=lambda _: driver.presence.leaving.set())
    return advance(database, driver, run_id)


@pytest.mark.parametrize(
    ("installation", "settings"),
    [("postgresql", tiny_settings()), ("sqlite", load_settings("quick", SMALL))],
    indirect=["installation"],
)
def test_a_new_worker_for_every_round_gives_the_archive_of_the_search_alone(database, new_driver, settings):
    run_id = new_run(database, settings)
    while (run := one_slice(database, new_driver, run_id)).status in ACTIVE:
        pass
    assert (run.status, run.generation) == ("finished", settings.generations)
    assert run.seq >= settings.generations
    assert stored_archive(database, run_id) == undisturbed_archive(settings, 1)


@on_sqlite
def test_a_pause_stops_the_run_at_once_and_its_worker_repeats_no_round_on_resuming(database, new_driver):
    run_id, rounds = new_run(database), []

    def pause_in_the_third_generation(progress):
        rounds.append((progress.phase, progress.step))
        if progress.generation == 3:
            change(database, pause_run, run_id)

    driver = new_driver(on_round=pause_in_the_third_generation)
    run = advance(database, driver, run_id)
    assert run.status == "paused" and run.generation < 3
    change(database, resume_run, run_id)
    assert advance(database, driver, run_id).status == "finished"
    assert len(rounds) == len(set(rounds))
    assert stored_archive(database, run_id) == undisturbed_archive(tiny_settings(), 1)


@on_sqlite
def test_a_run_that_is_exported_imported_and_extended_ends_like_a_longer_one(database, new_driver):
    driver, file = new_driver(), io.BytesIO()
    first = new_run(database, tiny_settings(generations=4))
    advance(database, driver, first)
    export_run(database, first, file)
    second = import_run(database, file)
    change(database, extend_run, second, generations=2)
    assert advance(database, driver, second).status == "finished"
    assert stored_archive(database, second) == undisturbed_archive(tiny_settings(), 1)


@on_sqlite
def test_a_worker_hands_its_run_back_after_a_slice_when_another_waits(database, new_driver):
    runs, driver = [new_run(database), new_run(database)], new_driver()
    assert [advance(database, driver, run_id).seq for run_id in runs * 2] == [1, 1, 2, 2]


@on_sqlite
def test_minutes_end_a_run_that_has_generations_left(database, new_driver):
    run = advance(database, new_driver(), new_run(database, tiny_settings(generations=100_000, minutes=0.02)))
    assert run.status == "finished" and run.generation < 100_000
    assert count(database, Milestone) == run.seq


@on_sqlite
def test_a_bred_runs_elites_descend_from_its_founders(database, new_driver):
    driver, settings = new_driver(), load_settings("quick", SMALL | {"favour_starred": True})
    first = new_run(database, settings)
    advance(database, driver, first)
    ids = ids_by_key(database, first)
    founders = [ids[key] for key in stored_archive(database, first)][:3]
    second = new_run(database, settings, seed=2, founders=founders)
    while (run := one_slice(database, new_driver, second)).status in ACTIVE:
        pass
    assert run.status == "finished"
    with database.read() as session:
        children = Parentage.child_id.in_(ids_by_key(database, second).values())
        assert set(session.scalars(select(Parentage.parent_id).where(children))) & set(founders)


@on_sqlite
@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (DivergedError("the loss is nan"), "the loss is nan"),
        (MemoryError(), "ran out of memory"),
        (torch.OutOfMemoryError("CUDA"), "ran out of memory"),
        (ZeroDivisionError("a bug"), f"{MAX_ATTEMPTS} attempts: ZeroDivisionError: a bug"),
    ],
)
def test_a_fault_fails_the_run_with_its_cause_and_resuming_loses_nothing(database, new_driver, error, cause):
    tell, rounds, run_id, driver = Search.tell, counter(), new_run(database), new_driver()

    def tell_then_fail(search, outcomes):
        told = tell(search, outcomes)  # so that the search in memory is ahead of the store
        if next(rounds) >= 3:
            raise error
        return told

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Search, "tell", tell_then_fail)
        while (run := advance(database, driver, run_id)).status in ACTIVE:
            pass
    assert run.status == "failed" and cause in run.error
    change(database, resume_run, run_id)
    assert advance(database, driver, run_id).status == "finished"
    assert stored_archive(database, run_id) == undisturbed_archive(tiny_settings(), 1)


@on_sqlite
def test_a_full_disk_fails_the_run_with_its_cause_and_resuming_loses_nothing(database, new_driver):
    def allow_no_more_pages(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")  # SQLite then answers as it does to a full disk

    run_id = new_run(database)
    one_slice(database, new_driver, run_id)
    event.listen(database.engine, "checkout", allow_no_more_pages)
    run = advance(database, new_driver(), run_id)
    assert run.status == "failed" and "disk is full" in run.error

    event.remove(database.engine, "checkout", allow_no_more_pages)
    database.engine.dispose()
    change(database, resume_run, run_id)
    assert advance(database, new_driver(), run_id).status == "finished"
    assert stored_archive(database, run_id) == undisturbed_archive(tiny_settings(), 1)


@on_sqlite
def test_a_run_stops_while_there_is_still_room_for_labels(database, new_driver):
    database.config = database.config.model_copy(update={"min_free_mb": 2**40})
    run = advance(database, new_driver(), new_run(database))
    assert run.status == "failed" and "MB are free" in run.error


@on_sqlite
def test_a_run_whose_checkpoint_is_gone_fails_and_does_not_start_afresh(database, new_driver):
    run_id = new_run(database)
    commit(database, take(database, run_id, seconds=-1), report(made_up(0)))
    with database.write() as session:
        session.execute(delete(CheckpointPart))
    run = advance(database, new_driver(), run_id)
    assert (run.status, run.seq) == ("failed", 1) and "checkpoint" in run.error


def test_stars_on_elites_and_on_founders_reach_the_search(database, new_driver, monkeypatch):
    earlier = new_run(database)
    commit(database, take(database, earlier), report(made_up(0), made_up(1)), finished=True)
    founders = sorted(ids_by_key(database, earlier).values())
    run_id = new_run(database, tiny_settings(favour_starred=True), founders=founders)
    while not (archive := stored_archive(database, run_id)):
        assert one_slice(database, new_driver, run_id).status in ACTIVE
    for starred in (founders[1], ids_by_key(database, run_id)[min(archive)]):
        annotate(database, starred, starred=True)
    favour, favoured = Search.favour, []
    monkeypatch.setattr(Search, "favour", lambda search, keys: favoured.append(keys) or favour(search, keys))
    assert one_slice(database, new_driver, run_id).error is None
    assert favoured == [[-2, min(archive)]]
