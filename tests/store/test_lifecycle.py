import pytest
from sqlalchemy import select
from support.runs import change, commit, made_up, new_run, report, stored_run, take, tiny_settings

from leniarium.errors import InputError
from leniarium.store import lifecycle
from leniarium.store.lifecycle import (
    ConflictError,
    NotFoundError,
    cancel_run,
    extend_run,
    pause_run,
    resume_run,
)
from leniarium.store.models import Event


def test_each_change_of_status_is_one_numbered_event(database):
    run_id = new_run(database)
    for action in (pause_run, pause_run, resume_run, resume_run, cancel_run, cancel_run):
        change(database, action, run_id)
    with database.read() as session:
        events = [
            (one.number, one.data["status"]) for one in session.scalars(select(Event).order_by(Event.number))
        ]
    assert events == [(1, "queued"), (2, "paused"), (3, "queued"), (4, "cancelled")]


def test_a_finished_run_can_only_be_extended(database):
    run_id = new_run(database, tiny_settings(minutes=0.01))
    commit(database, take(database, run_id), report(made_up(0)), finished=True)
    for action in (pause_run, resume_run, cancel_run):
        with pytest.raises(ConflictError, match="finished"):
            change(database, action, run_id)
    run = change(database, extend_run, run_id, generations=5)
    assert (run.status, run.settings["generations"], run.settings["minutes"]) == ("queued", 1 + 5, None)


@pytest.mark.parametrize(
    "more", [{}, {"generations": 0}, {"minutes": float("nan")}, {"minutes": float("inf")}]
)
def test_a_senseless_extension_changes_nothing(database, more):
    run_id = new_run(database)
    with pytest.raises(InputError):
        change(database, extend_run, run_id, **more)
    assert stored_run(database, run_id).settings == tiny_settings().model_dump(mode="json")


def test_the_largest_seed_is_kept_exactly_and_a_larger_one_refused(database):
    assert stored_run(database, new_run(database, seed=2**63 - 1)).seed == 2**63 - 1
    with pytest.raises(InputError, match="seed"):
        new_run(database, seed=2**63)


def test_ids_that_do_not_exist_are_named_however_large(database):
    for missing in (7, -1, 2**70):
        with pytest.raises(NotFoundError, match=str(missing)):
            change(database, pause_run, missing)
        with pytest.raises(NotFoundError, match=str(missing)):
            new_run(database, founders=[missing])


def test_the_queue_is_bounded(database, monkeypatch):
    monkeypatch.setattr(lifecycle, "MAX_ACTIVE_RUNS", 2)
    first, _ = new_run(database), new_run(database)
    with pytest.raises(ConflictError, match="limit"):
        new_run(database)
    change(database, pause_run, first)
    new_run(database)
    with pytest.raises(ConflictError, match="limit"):
        change(database, resume_run, first)
