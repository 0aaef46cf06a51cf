"""The workers that `leniarium serve` keeps running beside the API."""

import logging
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

from sqlalchemy.exc import SQLAlchemyError

from leniarium.store.database import Database
from leniarium.store.workers import bury_worker
from leniarium_worker.devices import count_cards_apart, deal_devices

STOP_SECONDS = 3.5
"""After which a worker is killed."""
SETTLED_SECONDS = 30.0

log = logging.getLogger(__name__)


class LocalWorkers:
    def __init__(self, database: Database, count: int | None, device: str) -> None:
        """With no `count`, there is one for each GPU that `device` covers, or else one."""
        self._database = database
        self._stopping = threading.Event()
        self._keepers: list[threading.Thread] = []
        # Counting cards takes seconds, for which the API must not wait.
        threading.Thread(target=self._start, args=(count, device), daemon=True).start()

    def _start(self, count: int | None, device: str) -> None:
        for dealt in deal_devices(device, count, count_cards_apart() if count != 0 else 0):
            keeper = threading.Thread(target=self._keep_one, args=(dealt,), daemon=True)
            keeper.start()
            self._keepers.append(keeper)

    def stop(self) -> None:
        """Returns at once, so that the API can close meanwhile."""
        self._stopping.set()

    def join(self) -> None:
        for keeper in self._keepers:
            keeper.join(STOP_SECONDS + 0.5)

    def _keep_one(self, device: str) -> None:
        delay = 0.0
        # -P keeps a stray file in the current folder from being imported in place of a library.
        command = [sys.executable, "-P", "-m", "leniarium_worker", device]
        while not self._stopping.wait(delay):
            began = time.monotonic()
            with subprocess.Popen(
                command, env=self._database.config.environment(), stdin=subprocess.PIPE
            ) as child:
                while child.poll() is None and not self._stopping.wait(0.1):
                    pass
                child.terminate()
                try:
                    child.wait(STOP_SECONDS)
                except subprocess.TimeoutExpired:
                    child.kill()
            # A terminal's Ctrl-C reaches the workers too, and may end one before `stop` is called.
            if self._stopping.wait(0.2):
                return
            fault = f"its worker {_ending(child.returncode)}"
            log.warning("A worker %s. Starting another.", _ending(child.returncode))
            with suppress(SQLAlchemyError), self._database.write() as session:
                bury_worker(session, child.pid, fault)
            failed_to_start = child.returncode > 0 and time.monotonic() - began < SETTLED_SECONDS
            delay = min(2 * delay + 1, SETTLED_SECONDS) if failed_to_start else 0.0


def _ending(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    if -status == signal.SIGKILL:
        return "was killed, which running out of memory can cause"
    return f"crashed ({signal.strsignal(-status)})"
