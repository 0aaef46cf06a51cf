from concurrent.futures import ThreadPoolExecutor

from support.runs import change, commit, count, made_up, new_run, report, stored_run, take

from leniarium.store import leases
from leniarium.store.checkpoints import load_checkpoint
from leniarium.store.lifecycle import pause_run, resume_run
from leniarium.store.models import Run, StoredIndividual, Worker
from leniarium.store.workers import heartbeat


def test_only_one_of_many_workers_gets_a_slice(database):
    run_id = new_run(database)
    with ThreadPoolExecutor(8) as pool:
        claims = list(pool.map(lambda worker: take(database, run_id, str(worker)), range(8)))
    assert sum(lease is not None for lease in claims) == 1


def test_a_doubled_message_claims_nothing_once_its_slice_is_done(database):
    run_id = new_run(database)
    commit(database, take(database, run_id), report(made_up(0)))
    change(database, leases.release, "test")
    assert change(database, leases.claim, run_id, 0, "late", 30) is None
    assert change(database, leases.claim, run_id, 1, "next", 30) is not None


def test_a_worker_that_outlived_its_lease_writes_nothing(database):
    run_id = new_run(database)
    frozen = take(database, run_id, "frozen", seconds=-1)
    successor = take(database, run_id, "successor")
    assert commit(database, frozen, report(made_up(0)), checkpoint=b"stale") is None
    change(database, leases.fail, frozen, "too late")
    assert commit(database, successor, report(made_up(1), made_up(2)), checkpoint=b"fresh")
    assert count(database, StoredIndividual) == 2
    with database.read() as session:
        assert load_checkpoint(session, run_id) == b"fresh"


def test_a_heartbeat_renews_the_lease_only_while_the_worker_advances_the_run(database):
    run_id = new_run(database)
    take(database, run_id, "slow", seconds=-1)
    for state, waiting in (("idle", 1), ("advancing", 0)):
        change(
            database, heartbeat, Worker(id="slow", host="h", pid=1, device="cpu", cores=1, state=state), 30
        )
        assert count(database, Run, leases.is_waiting()) == waiting


def test_a_paused_run_stands_still_at_once(database):
    run_id = new_run(database)
    lease = take(database, run_id)
    change(database, pause_run, run_id)
    assert commit(database, lease, report(made_up(0))) is None
    assert take(database, run_id) is None


def test_a_slice_whose_worker_always_dies_fails_the_run_and_it_can_be_resumed(database):
    run_id = new_run(database)
    for _ in range(leases.MAX_ATTEMPTS):
        assert take(database, run_id, seconds=-1)
    assert take(database, run_id) is None
    run = stored_run(database, run_id)
    assert run.status == "failed" and "stopped answering" in run.error
    assert change(database, resume_run, run_id).error is None
    assert take(database, run_id)
