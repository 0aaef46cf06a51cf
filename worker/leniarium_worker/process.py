"""A worker's life, from start to signal."""

import gc
import logging
import socket
import time
from typing import NoReturn

from leniarium.config import Config
from leniarium.errors import InputError
from leniarium.store.broker import Broker
from leniarium.store.database import open_database
from leniarium.store.reaper import reaping
from leniarium.store.workers import live_workers
from leniarium_worker.devices import check_device_name, take_device
from leniarium_worker.presence import Presence
from leniarium_worker.shutdown import Interruption, exit_now, in_background, wind_down

log = logging.getLogger(__name__)


def workers_here(config: Config) -> int:
    with open_database(config).read() as session:
        return sum(worker.host == socket.gethostname() for worker in live_workers(session))


def run_worker(config: Config, device: str) -> NoReturn:
    check_device_name(device)
    broker = Broker(config)
    database = open_database(config, patience=10)
    interruption = Interruption()
    presence = Presence(database, device)

    def work() -> None:
        from leniarium.search.aml import Search
        from leniarium.search.evaluation import warm_up
        from leniarium.search.presets import load_settings
        from leniarium_worker.tasks import consume

        presence.device = take_device(device)
        log.info("Worker starting. The very first start compiles the engine, which takes a while.")
        warm_up()
        Search(load_settings("quick"), 0, device=presence.device)  # loads PyTorch before anyone waits for it
        gc.freeze()  # or every full collection walks all of PyTorch and numba
        log.info("Worker ready on %s.", presence.device)
        with reaping(database, broker):  # so that runs go on while no API is up
            consume(database, broker, presence)

    working = in_background(work)
    while not (interruption.signal or working.done() or presence.fault):
        time.sleep(0.1)
    wind_down(presence)
    presence.depart()
    if not interruption.signal:
        error = InputError(presence.fault) if presence.fault else working.exception()
        log.error(
            "Error: the worker stopped: %s", error, exc_info=None if isinstance(error, InputError) else error
        )
    exit_now(0 if interruption.signal else 1)
