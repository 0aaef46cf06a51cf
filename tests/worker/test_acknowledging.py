import pytest
from support.processes import wait_for
from support.runs import change, new_run, stored_run, tiny_settings

from leniarium.store.lifecycle import cancel_run


@pytest.mark.parametrize("installation", ["postgresql"], indirect=True)
def test_a_worker_whose_task_ended_while_redis_was_down_takes_the_next(database, redis_server, leniarium):
    worker = leniarium("worker", env=database.config.environment())
    first = new_run(database, tiny_settings(generations=100_000))
    wait_for(lambda: stored_run(database, first).seq, "a commit")
    redis_server.stop()
    try:
        change(database, cancel_run, first)
        worker.wait_to_print("Couldn't ack")
    finally:
        redis_server.start()
    second = new_run(database)
    wait_for(lambda: stored_run(database, second).status == "finished", "the next run")
    assert "Traceback" not in worker.output
