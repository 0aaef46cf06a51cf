"""A worker's heartbeat, which also renews its leases."""

import os
import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy.exc import SQLAlchemyError

from leniarium.lenia.cores import count_cores
from leniarium.store.database import Database
from leniarium.store.leases import release
from leniarium.store.models import Worker, WorkerState
from leniarium.store.outages import Outages
from leniarium.store.workers import heartbeat, remove_worker


class Presence:
    def __init__(self, database: Database, device: str) -> None:
        self.id = secrets.token_hex(8)
        self.device = device
        self.leaving = threading.Event()
        """Set when the worker should stop at the end of its round."""
        self.fault: str | None = None
        """Why this process cannot compute any more."""
        self._database = database
        self._state: WorkerState = "starting"
        self._changed = threading.Event()
        self._gone = False
        self._thread = threading.Thread(target=self._beat, name="heartbeat", daemon=True)
        self._thread.start()

    def set_state(self, state: WorkerState) -> None:
        self._state = state
        self._changed.set()

    @contextmanager
    def busy(self, state: WorkerState) -> Iterator[None]:
        self.set_state(state)
        try:
            yield
        finally:
            self.set_state("idle")

    @property
    def working(self) -> bool:
        return self._state in ("advancing", "assisting")

    def break_down(self, cause: str) -> None:
        self.fault = f"the device failed ({cause})"
        self.leaving.set()

    def depart(self, patience: float = 0.5) -> None:
        """Hand back any run. If the database is out of reach, its lease will run out instead."""
        self._gone = True
        self._changed.set()
        self._thread.join(patience)

    def _beat(self) -> None:
        seconds, outages = self._database.config.lease_seconds, Outages()
        facts = {"id": self.id, "host": socket.gethostname(), "pid": os.getpid(), "cores": count_cores()}
        while not self._gone:
            with outages, self._database.write(durable=False) as session:
                heartbeat(session, Worker(**facts, device=self.device, state=self._state), seconds)
            self._changed.wait(seconds / 5)
            self._changed.clear()
        with suppress(SQLAlchemyError), self._database.write(durable=False) as session:
            release(session, self.id)
            remove_worker(session, self.id)
