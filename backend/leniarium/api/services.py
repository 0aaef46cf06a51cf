"""What the routes share, made when the server starts."""

import secrets
import threading
from collections.abc import AsyncIterator, Callable
from typing import Annotated

from anyio import Semaphore
from fastapi import Depends, Request, params

from leniarium.api.archives import Archives
from leniarium.api.collections import Collections
from leniarium.api.disk_cache import DiskCache
from leniarium.api.feeds import Feeds
from leniarium.api.memo import Memo
from leniarium.api.pictures import Pictures
from leniarium.api.studies import Reports
from leniarium.lenia.pattern import Cells
from leniarium.store.broker import Broker
from leniarium.store.database import Database

TURNS = 4
PAUSED_WORLD_BYTES = 64 << 20


class Services:
    def __init__(self, database: Database, broker: Broker, stopping: Callable[[], bool]) -> None:
        disk = DiskCache(database.config.data_dir / "cache")
        self.database = database
        self.broker = broker
        self.stamp = secrets.token_hex(4)
        self.archives = Archives(disk)
        self.collections = Collections(disk)
        self.feeds = Feeds(database, stopping)
        self.pictures = Pictures(self.stamp)
        self.reports = Reports(database)
        self.paused_worlds: Memo[Cells] = Memo(PAUSED_WORLD_BYTES, lambda world: world.nbytes)
        """Where each player's last stretch of frames ended, so that running on does not start again."""
        self.learning = threading.Lock()
        """Held to train the classifier of a label queue."""
        self.reconstructing = threading.Lock()
        """Held to load a run's VAE, so that only one is in memory."""
        self.lanes = {"long": Semaphore(TURNS), "live": Semaphore(TURNS)}


async def _services(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Served = Annotated[Services, Depends(_services)]


def _taking_turns(lane: str) -> list[params.Depends]:
    """The route waits its turn without a thread, so that quick reads always find one."""

    async def turn(services: Served) -> AsyncIterator[None]:
        async with services.lanes[lane]:
            yield

    return [Depends(turn, scope="function")]


LONG = _taking_turns("long")
"""For a route that may take seconds."""
LIVE = _taking_turns("live")
"""For a heavy route that someone is waiting on with a finger on a key. It never waits behind a long one."""
