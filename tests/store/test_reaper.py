import sqlite3
from contextlib import closing

import pytest
from support.processes import free_port, wait_for
from support.runs import change, new_run, take

from leniarium.config import load_config
from leniarium.errors import InputError
from leniarium.store import reaper
from leniarium.store.broker import ADVANCE, QUEUE, Broker
from leniarium.store.lifecycle import pause_run
from leniarium.store.models import Worker
from leniarium.store.workers import heartbeat


def delivered(broker):
    calls = []
    with broker.celery.connection_for_read() as connection:
        while message := connection.default_channel.basic_get(QUEUE, no_ack=True):
            calls.append((message.headers["task"], *message.decode()[0]))
    return calls


def test_the_reaper_wakes_the_runs_that_waited_longest_one_for_each_worker(database, monkeypatch):
    monkeypatch.setattr(reaper, "RESEND_SECONDS", -1)
    held, paused, expired, lost, _ = (new_run(database) for _ in range(5))
    take(database, held)
    take(database, expired, seconds=-1)
    change(database, pause_run, paused)
    with closing(Broker(database.config)) as broker:
        reaper.resend(database, broker)
        assert delivered(broker) == []
        for name in "ab":
            change(
                database, heartbeat, Worker(id=name, host="h", pid=1, device="cpu", cores=1, state="idle"), 30
            )
        reaper.resend(database, broker)
        assert delivered(broker) == [(ADVANCE, expired, 0), (ADVANCE, lost, 0)]


def test_the_embedded_broker_keeps_no_delivered_message_whatever_its_folder_is_called(tmp_path):
    config = load_config(data_dir=tmp_path / "100% odd? #生命+")
    with closing(Broker(config)) as broker:
        for seq in range(3):
            broker.wake(7, seq)
        assert delivered(broker) == [(ADVANCE, 7, seq) for seq in range(3)]
    with closing(sqlite3.connect(config.data_dir / "broker.db")) as connection:
        assert connection.execute("SELECT count(*) FROM kombu_message").fetchone() == (0,)


def test_a_broker_that_is_down_loses_the_message_and_nothing_else(tmp_path, caplog):
    Broker(load_config(data_dir=tmp_path, broker_url=f"redis://127.0.0.1:{free_port()}")).wake(1, 0)
    assert "Could not reach the broker" in caplog.text


def test_a_bad_broker_url_is_named(tmp_path):
    with pytest.raises(InputError, match="LENIARIUM_BROKER_URL"):
        Broker(load_config(data_dir=tmp_path, broker_url="localhost:6379"))


def test_the_reaper_outlives_an_unexpected_error_and_logs_it_once(database, monkeypatch, caplog):
    ticks = []

    def fail(*_):
        ticks.append(1)
        raise ZeroDivisionError

    monkeypatch.setattr(reaper, "TICK_SECONDS", 0.01)
    monkeypatch.setattr(reaper, "resend", fail)
    with closing(Broker(database.config)) as broker, reaper.reaping(database, broker):
        wait_for(lambda: len(ticks) > 2, "more ticks")
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
