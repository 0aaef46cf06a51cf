"""Waking workers. A message is only a wake-up call, and may be lost or doubled."""

import logging
import threading
from functools import cached_property
from typing import Any

from leniarium.config import Config
from leniarium.errors import InputError

QUEUE = "leniarium"
ADVANCE = "leniarium.advance"
ASSIST = "leniarium.assist"

log = logging.getLogger(__name__)


class Broker:
    def __init__(self, config: Config) -> None:
        if config.broker_url and not config.broker_url.startswith(("redis://", "rediss://")):
            raise InputError("LENIARIUM_BROKER_URL must be redis://:PASSWORD@HOST:PORT/NUMBER, or rediss://")
        self._config = config
        self._lock = threading.Lock()
        self._connection: Any = None

    def wake(self, run_id: int, seq: int) -> None:
        """Ask for slice `seq` of a run. If the message is lost, the reaper sends another."""
        self._send(ADVANCE, run_id, seq)

    def call_for_help(self) -> None:
        """Ask one idle worker to look for evaluations to share."""
        self._send(ASSIST)

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    @cached_property
    def celery(self) -> Any:
        from celery import Celery

        app = Celery("leniarium", set_as_current=False)
        options: dict[str, Any] = {"socket_timeout": 5, "socket_connect_timeout": 2}
        url = self._config.broker_url
        if url is None:
            from leniarium.store import sqlite_transport

            url, options = sqlite_transport.prepare(self._config.data_dir / "broker.db", QUEUE)
            app.conf.broker_transport = f"{sqlite_transport.__name__}:Transport"
        app.conf.update(
            broker_url=url,
            broker_transport_options=options,
            broker_connection_retry_on_startup=True,
            broker_connection_max_retries=None,
            broker_channel_error_retry=True,
            task_default_queue=QUEUE,
            task_acks_late=True,
            task_ignore_result=True,
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
            worker_enable_prefetch_count_reduction=False,
            worker_cancel_long_running_tasks_on_connection_loss=False,
        )
        return app

    def _send(self, task: str, *arguments: int) -> None:
        with self._lock:
            try:
                if self._connection is None:
                    self._connection = self.celery.connection_for_write(transport_options={"max_retries": 0})
                self.celery.send_task(
                    task, arguments, connection=self._connection, retry=False, ignore_result=True
                )
            except Exception as error:
                log.warning("Could not reach the broker, and will try again: %s", error)
                self._disconnect()

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.collect()
            self._connection = None
