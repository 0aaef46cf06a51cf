import pytest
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
    take,
)

from leniarium.store.deletion import delete_individual, delete_run, labels_lost
from leniarium.store.individuals import add_individuals, encode
from leniarium.store.lifecycle import ConflictError
from leniarium.store.models import Base, StoredGrid, StoredIndividual
from leniarium.store.pruning import prune


@pytest.fixture
def hasty(database):
    """With no hour of grace."""
    database.config = database.config.model_copy(update={"grace_seconds": -1})
    return database


def prune_all(database):
    while prune(database):
        pass


def test_a_displaced_elite_is_kept_for_its_hour(database):
    run_id = new_run(database)
    lease = commit(database, take(database, run_id), report(made_up(0)))
    commit(database, lease, report(made_up(1), removed=(0,)))
    prune_all(database)
    assert sorted(ids_by_key(database, run_id)) == [0, 1]


def test_pruning_spares_a_persons_work_founders_and_ancestors_and_nothing_else(hasty):
    run_id = new_run(hasty)
    lease = commit(
        hasty, take(hasty, run_id), report(*map(made_up, range(9)), made_up(9, (8,)), made_up(10, (7,)))
    )
    ids = ids_by_key(hasty, run_id)
    for key, work in enumerate(
        [{"label": "dead"}, {"starred": True}, {"name": "Ada"}, {"note": "?"}, {"in_library": True}]
    ):
        annotate(hasty, ids[key], **work)
    new_run(hasty, founders=[ids[5]])
    commit(hasty, lease, report(made_up(11, (9,)), removed=tuple(range(11))))
    prune_all(hasty)
    assert sorted(ids_by_key(hasty, run_id)) == [0, 1, 2, 3, 4, 5, 8, 9, 11]
    assert count(hasty, StoredGrid) == 2 * 9


def test_ancestors_go_once_their_last_descendant_does(hasty):
    run_id = new_run(hasty)
    lease = commit(hasty, take(hasty, run_id), report(made_up(0)))
    for key in range(1, 5):
        lease = commit(hasty, lease, report(made_up(key, (key - 1,)), removed=(key - 1,)))
        prune_all(hasty)
    assert len(ids_by_key(hasty, run_id)) == 5
    commit(hasty, lease, report(made_up(5), removed=(4,)))
    prune_all(hasty)
    assert list(ids_by_key(hasty, run_id)) == [5]


def test_deleting_a_run_says_which_labels_go_and_keeps_what_other_runs_descend_from(database):
    first = new_run(database)
    line = [made_up(key, (key - 1,) if key else ()) for key in range(450)]
    commit(database, take(database, first), report(*line))
    ids = ids_by_key(database, first)
    for key, label in {0: "animal", 300: "animal", 301: "dead", 449: "dead"}.items():
        annotate(database, ids[key], label=label)
    second = new_run(database, founders=[ids[300]])
    commit(database, take(database, second), report(made_up(0, (-1,))))

    with database.read() as session:
        assert labels_lost(session, first) == {"dead": 2}
    delete_run(database, first)
    assert sorted(ids_by_key(database, None)) == list(range(301))
    assert count(database, StoredIndividual, StoredIndividual.label.is_not(None)) == 2
    assert list(stored_archive(database, second)) == [0]


def test_deleting_the_only_run_empties_every_table_and_its_worker_writes_no_more(database):
    run_id = new_run(database)
    lease = commit(database, take(database, run_id), report(made_up(0), made_up(1, (0,))))
    delete_run(database, run_id)
    assert commit(database, lease, report(made_up(2))) is None
    assert {
        name: count(database, table) for name, table in Base.metadata.tables.items() if count(database, table)
    } == {}
    assert new_run(database) > run_id


def test_an_import_can_be_deleted_unless_something_was_bred_from_it(database):
    lone, founder = change(
        database, add_individuals, [encode(made_up(key), in_library=True) for key in (0, 1)]
    )
    run_id = new_run(database, founders=[founder])
    commit(database, take(database, run_id), report(made_up(0, (-1,))))
    for one in (lone, founder):
        change(database, delete_individual, one)
    assert list(ids_by_key(database, None).values()) == [founder]
    assert count(database, StoredIndividual, StoredIndividual.in_library) == 0
    with pytest.raises(ConflictError, match="belongs to run"):
        change(database, delete_individual, ids_by_key(database, run_id)[0])
