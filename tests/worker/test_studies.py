"""Studies through the store and real drivers, on both databases."""

import threading
import time

import pytest
from support.processes import wait_for
from support.runs import change, count, new_run, stored_run
from support.studies import study_state, tiny_plan

from leniarium.analysis.studies import conduct
from leniarium.errors import InputError
from leniarium.search.presets import load_settings
from leniarium.store import leases, lifecycle
from leniarium.store.deletion import delete_run
from leniarium.store.models import ACTIVE, Offer, Run
from leniarium.store.studies import states, steering
from leniarium.store.studies.admission import admit
from leniarium.store.studies.reports import load_report
from leniarium.store.workers import live_workers

ONE_RUN = {"presets": ["novelty-only"], "seeds": 1}


def begin(database, **changes):
    study_id = change(database, steering.create_study, tiny_plan(**changes)).id
    admit(database, None)
    return study_id


def active_runs(database, study_id):
    with database.read() as session:
        return states.active_runs(session, study_id)


def work_through(database, driver, study_id):
    while study_state(database, study_id)[0] in ACTIVE:
        admit(database, None)
        for run in active_runs(database, study_id):
            driver.advance(run.id, run.seq)
    with database.snapshot() as session:
        return load_report(session, study_id)


def timeless(report):
    return {
        (method, seed): (
            [one.model_dump(exclude={"seconds"}) for one in run.trail.snapshots],
            run.trail.best_fitness,
            run.keys.tolist(),
        )
        for method, runs in report.runs.items()
        for seed, run in runs.items()
    }


def wait_for_workers(database, *states):
    def there():
        with database.read() as session:
            return sorted(worker.state for worker in live_workers(session)) == sorted(states)

    wait_for(there, "the workers")


def test_runs_that_change_hands_at_every_round_give_the_findings_of_undisturbed_ones(database, new_driver):
    study_id = begin(database, seeds=1)
    while runs := active_runs(database, study_id):
        driver = new_driver(on_round=lambda _: driver.presence.leaving.set())  # noqa: B023
        driver.advance(runs[0].id, runs[0].seq)
        driver.presence.depart(patience=10)
    assert study_state(database, study_id)[1][0].run.seq == 4
    undisturbed = conduct(tiny_plan(seeds=1), "cpu")
    assert timeless(work_through(database, driver, study_id)) == timeless(undisturbed)


def test_a_changed_plan_runs_only_what_is_new_and_forgets_nothing(database, new_driver):
    driver, study_id = new_driver(), begin(database, **ONE_RUN)
    first = work_through(database, driver, study_id)

    def revise(**changes):
        change(database, steering.revise_study, study_id, tiny_plan(**ONE_RUN | changes))
        return work_through(database, driver, study_id), count(database, Run)

    renamed, runs = revise(presets=[], methods=[{"preset": "novelty-only", "name": "renamed"}], seeds=2)
    assert (list(renamed.runs["renamed"]), runs) == ([1, 2], 2)
    shorter, runs = revise(generations=2)
    assert (shorter.samples("evaluations"), runs) == ({"novelty-only": [32]}, 3)
    delete_run(database, first.entries[0].run_id)
    again, runs = revise()
    assert (again.values, runs) == (first.values, 2)


def test_a_run_is_queued_for_each_worker_and_only_one_if_they_are_timed(database, new_driver):
    for _ in range(3):
        new_driver().presence.set_state("idle")
    wait_for_workers(database, *["idle"] * 3)
    free, timed = begin(database), begin(database, name="Timed", minutes=1)
    admit(database, None)
    assert [(run.preset, run.seed) for run in active_runs(database, free)] == [
        ("novelty-only", 1),
        ("fitness-only", 1),
        ("novelty-only", 2),
    ]
    assert len(active_runs(database, timed)) == 1


def test_pausing_and_cancelling_stop_its_runs_and_resuming_goes_on_with_them(database):
    study_id = begin(database)
    (run,) = active_runs(database, study_id)
    for stop, status in ((steering.pause_study, "paused"), (steering.cancel_study, "cancelled")):
        change(database, stop, study_id)
        admit(database, None)
        assert (study_state(database, study_id)[0], stored_run(database, run.id).status) == (status, status)
        change(database, steering.resume_study, study_id)
        admit(database, None)
        assert [one.id for one in active_runs(database, study_id)] == [run.id]
    with pytest.raises(lifecycle.ConflictError, match="limits of its study"):
        change(database, lifecycle.extend_run, run.id, generations=5)


def test_a_failed_run_is_left_out_and_the_others_go_on(database, new_driver):
    diverging = {"descriptor.rate": 1e6, "size": 64, "population": 8, "steps": 100, "warmup.generations": 6}
    method = {"preset": "thesis-1", "overrides": diverging}
    report = work_through(database, new_driver(), begin(database, **ONE_RUN, methods=[method]))
    assert [(entry.method, entry.status) for entry in report.entries] == [
        ("novelty-only", "finished"),
        ("thesis-1", "failed"),
    ]
    assert "diverged" in report.entries[1].error


def test_weights_of_a_run_that_is_not_there_are_refused_at_launch(database):
    with pytest.raises(InputError, match="weights of run 99"):
        begin(database, presets=["quick"], overrides={"weights_from": 99})
    assert count(database, Run) == 0


def test_a_timed_run_has_the_host_to_itself_and_is_not_charged_for_waiting(database, new_driver):
    study_id = begin(database, **ONE_RUN, minutes=5)
    (timed,), other = active_runs(database, study_id), new_driver()
    ordinary, rounds, claims = new_run(database), [], []

    def note(_):
        rounds.append(time.monotonic())
        claims.append(other.advance(ordinary, 0))

    driver = new_driver(on_round=note)
    other.presence.set_state("assisting")
    wait_for_workers(database, "assisting", "starting")
    working = threading.Thread(target=driver.advance, args=(timed.id, 0))
    working.start()
    wait_for_workers(database, "assisting", "advancing")
    time.sleep(0.5)
    assert not rounds
    freed = time.monotonic()
    other.presence.set_state("idle")
    working.join()

    run = stored_run(database, timed.id)
    assert (run.status, claims, count(database, Offer)) == ("finished", [False] * 4, 0)
    assert 0 < run.seconds < rounds[-1] - freed


def test_another_studys_own_worker_hands_back_its_run_when_a_timed_run_needs_the_host(database, new_driver):
    free, timed = begin(database, **ONE_RUN), begin(database, **ONE_RUN, name="Timed", minutes=5)
    (ours,), (theirs,), rival = active_runs(database, free), active_runs(database, timed), new_driver()
    wait_for_workers(database, "starting")

    def reserve(_):
        change(database, leases.claim, theirs.id, 0, rival.presence.id, 60)

    new_driver(takes_turns=False, on_round=reserve).advance(ours.id, 0)
    run = stored_run(database, ours.id)
    assert (run.generation, run.status, run.worker_id) == (1, "running", None)


def test_weights_that_are_still_training_are_refused_since_each_seed_would_get_others(database, new_driver):
    source = new_run(database, load_settings("quick", {"population": 16}))
    driver = new_driver(on_round=lambda _: driver.presence.leaving.set())
    driver.advance(source, 0)
    heirs = {"presets": ["quick"], "overrides": {"weights_from": source}}
    with pytest.raises(lifecycle.ConflictError, match=f"run {source} is still training"):
        begin(database, **heirs)
    change(database, lifecycle.pause_run, source)
    assert len(active_runs(database, begin(database, **heirs))) == 1
