from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import select
from support.processes import wait_for
from support.runs import (
    change,
    count,
    new_run,
    stored_archive,
    stored_run,
    take,
    tiny_settings,
    undisturbed_archive,
)

from leniarium.store import offers
from leniarium.store.lifecycle import pause_run
from leniarium.store.models import Chunk, Offer, Worker
from leniarium.store.workers import heartbeat
from leniarium_worker.spreading import Spreader, chunk_bounds


@given(st.integers(0, 10_000), st.integers(1, 100))
def test_chunks_cover_the_batch_once_and_shrink(candidates, workers):
    sizes = [stop - start for start, stop in pairwise(chunk_bounds(candidates, workers))]
    assert sum(sizes) == candidates and 0 not in sizes and sizes == sorted(sizes, reverse=True)


def test_a_chunk_is_leased_to_one_worker_of_its_kind_and_is_void_once_its_run_stops(database):
    run_id = new_run(database)
    offer = change(
        database, offers.make_offer, take(database, run_id), "cpu", b"batch", {0: b"a", 5: b"b", 8: b"c"}
    )
    assert change(database, offers.take_chunk, "gpu", 30, "cuda") is None
    assert change(database, offers.take_chunk, "dead", -1, "cpu") == (offer, 0)
    assert change(database, offers.take_chunk, "first", 30, "cpu") == (offer, 0)
    assert change(database, offers.take_chunk, "second", 30, "cpu") == (offer, 5)
    change(database, pause_run, run_id)
    assert change(database, offers.take_chunk, "third", 30, "cpu") is None
    change(database, offers.drop_stale_offers)
    assert count(database, Chunk) == 0


def test_a_second_worker_evaluates_chunks_and_the_archive_is_the_same(database, new_driver, leniarium):
    second = leniarium("worker", env=database.config.environment())
    wait_for(lambda: count(database, Worker, Worker.state == "idle"), "the second worker")
    helped, run_ids = [], []

    def note_help(_):
        with database.read() as session:
            helped.extend(session.scalars(select(Chunk.start).where(Chunk.outcome.is_not(None))))

    driver = new_driver(on_round=note_help)

    def run_until_helped():
        run_ids.append(new_run(database))
        driver.advance(run_ids[-1], 0)
        wait_for(lambda: stored_run(database, run_ids[-1]).status == "finished")
        return helped

    wait_for(run_until_helped, "a chunk from the second worker")
    assert stored_archive(database, run_ids[-1]) == undisturbed_archive(tiny_settings(), 1)
    second.stop()
    assert second.process.returncode == 0
    assert count(database, Worker, Worker.pid == second.process.pid) == 0


@pytest.mark.parametrize("installation", ["sqlite"], indirect=True)
def test_a_chunk_whose_worker_went_silent_is_done_by_the_runs_own(database, new_driver, monkeypatch):
    change(database, heartbeat, Worker(id="mute", host="h", pid=1, device="cpu", cores=1, state="idle"), 600)
    taken = []

    def take_one_and_go_silent(*_):
        if not taken:
            taken.append(change(database, offers.take_chunk, "mute", 600, "cpu"))

    monkeypatch.setattr(Spreader, "_call_for_help", take_one_and_go_silent)
    run_id = new_run(database)
    new_driver().advance(run_id, 0)
    assert taken[0] is not None
    assert stored_archive(database, run_id) == undisturbed_archive(tiny_settings(), 1)


@pytest.mark.parametrize("installation", ["sqlite"], indirect=True)
def test_a_lone_worker_offers_nothing(database, new_driver):
    seen = []
    new_driver(on_round=lambda _: seen.append(count(database, Offer))).advance(new_run(database), 0)
    assert set(seen) == {0}
