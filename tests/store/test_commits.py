import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, select
from support.runs import annotate, commit, count, ids_by_key, made_up, new_run, report, stored_archive, take

from leniarium.store import commits, events, milestones, rejections
from leniarium.store.checkpoints import PART_BYTES, LostPartsError, load_checkpoint, stage_checkpoint
from leniarium.store.models import CheckpointPart, Event, Milestone, Parentage, StoredIndividual


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(st.data())
def test_however_rounds_fall_into_slices_the_archive_and_its_lineage_are_whole(database, data):
    run_id = new_run(database)
    lease, elites, parents, pending = take(database, run_id), [], {}, []
    for key in range(data.draw(st.integers(1, 12))):
        some = st.lists(st.sampled_from(elites), max_size=2, unique=True) if elites else st.just([])
        parents[key], removed = tuple(data.draw(some)), tuple(data.draw(some))
        pending.append(report(made_up(key, parents[key]), removed=removed))
        elites = [one for one in elites if one not in removed] + [key]
        if data.draw(st.booleans()):
            lease, pending = commit(database, lease, *pending), []
    commit(database, lease, *pending)

    assert sorted(stored_archive(database, run_id)) == elites
    ids = ids_by_key(database, run_id)
    with database.read() as session:
        for key, child in ids.items():
            stored = session.scalars(
                select(Parentage.parent_id).filter_by(child_id=child).order_by(Parentage.position)
            )
            assert list(stored) == [ids[parent] for parent in parents[key]]


def test_an_elite_that_came_and_went_within_a_slice_is_not_stored(database):
    run_id = new_run(database)
    commit(
        database,
        take(database, run_id),
        report(made_up(0), made_up(1)),
        report(made_up(2, (1,)), removed=(0, 1)),
    )
    assert sorted(ids_by_key(database, run_id)) == [1, 2]


def test_only_the_last_checkpoint_is_kept_and_in_parts(database):
    run_id = new_run(database)
    lease = take(database, run_id)
    for _ in range(3):
        checkpoint = os.urandom(2 * PART_BYTES + 1)
        lease = commit(database, lease, checkpoint=checkpoint)
    assert count(database, CheckpointPart) == 3
    with database.read() as session:
        assert load_checkpoint(session, run_id) == checkpoint


def test_events_history_and_the_rejected_sample_stay_bounded(database, monkeypatch):
    monkeypatch.setattr(events, "KEPT_EVENTS", 10)
    monkeypatch.setattr(milestones, "KEPT_MILESTONES", 8)
    monkeypatch.setattr(rejections, "SAMPLE_SIZE", 12)
    run_id = new_run(database)
    lease = take(database, run_id)
    for number in range(40):
        rejected = tuple(made_up(3 * number + i, rejection="it spread") for i in range(3))
        lease = commit(database, lease, report(rejected=rejected))
        if number == 0:
            annotate(database, ids_by_key(database, run_id)[0], label="animal")

    with database.read() as session:
        assert list(session.scalars(select(Event.number).order_by(Event.number))) == list(range(33, 43))
        assert list(session.scalars(select(Milestone.seq).order_by(Milestone.seq))) == [1, 9, 17, 25, 33, 40]
        sample = session.scalars(select(StoredIndividual.key).filter_by(prune_at=None)).all()
    assert len(sample) == 12 + 1 and 0 in sample and max(sample) > 60


def test_a_commit_whose_checkpoint_lost_a_part_is_refused_and_the_last_one_stands(database, monkeypatch):
    def stage_and_lose_one(*arguments):
        parts = stage_checkpoint(*arguments)
        with database.write() as session:
            session.execute(delete(CheckpointPart).filter_by(position=1))
        return parts

    run_id = new_run(database)
    lease = commit(database, take(database, run_id), report(made_up(0)), checkpoint=b"sound")
    monkeypatch.setattr(commits, "stage_checkpoint", stage_and_lose_one)
    with pytest.raises(LostPartsError, match="2 of the 3"):
        commit(database, lease, report(made_up(1)), checkpoint=bytes(3 * PART_BYTES))
    assert list(stored_archive(database, run_id)) == [0]
    with database.read() as session:
        assert load_checkpoint(session, run_id) == b"sound"
