"""Stopping within seconds, whatever the computation is in the middle of."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import NoReturn

from leniarium_worker.presence import Presence

PATIENCE_SECONDS = 2.0
"""How long a round that is under way may take to end and be committed."""


class Interruption:
    """Notes Ctrl-C and SIGTERM in place of raising them."""

    def __init__(self) -> None:
        self.signal = 0
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._note)

    def _note(self, number: int, _: object) -> None:
        self.signal = number


def in_background(work: Callable[[], None]) -> Future[None]:
    """Python hears signals only in its main thread, and not inside compiled code, so work goes in another."""
    future: Future[None] = Future()

    def run() -> None:
        try:
            work()
            future.set_result(None)
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="work", daemon=True).start()
    return future


def wind_down(presence: Presence) -> None:
    presence.leaving.set()
    deadline = time.monotonic() + PATIENCE_SECONDS
    while presence.working and time.monotonic() < deadline:
        time.sleep(0.02)


def exit_now(status: int) -> NoReturn:
    """An ordinary exit would wait for, or crash in, a thread that is still computing."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)
