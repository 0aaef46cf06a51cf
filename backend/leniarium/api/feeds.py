"""One poller for all the event streams, so that the database's load does not grow with their number."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import ValidationError

from leniarium.api.schemas.runs import RunEvent
from leniarium.store.database import Database
from leniarium.store.events import KEPT_EVENTS
from leniarium.store.outages import Outages
from leniarium.store.overview import event_heads, events_after

POLL_SECONDS = 0.2
ENDED = ("finished", "failed", "cancelled")

log = logging.getLogger(__name__)


@dataclass
class _Feed:
    events: deque[tuple[int, str]] = field(default_factory=lambda: deque(maxlen=KEPT_EVENTS))
    """Each one's number and JSON."""
    last: int = 0
    ended: bool = False
    listeners: int = 0
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Feeds:
    def __init__(self, database: Database, stopping: Callable[[], bool]) -> None:
        self._database, self._stopping = database, stopping
        self._feeds: dict[int, _Feed] = {}
        self._newcomer = asyncio.Event()

    async def follow(self, run_id: int, after: int) -> AsyncIterator[tuple[int, str]]:
        """The run's events with higher numbers, until it has ended."""
        feed = self._feeds.get(run_id)
        if feed is None or feed.ended:  # the run may have been resumed since
            feed = self._feeds[run_id] = _Feed()
            self._newcomer.set()
        feed.listeners += 1
        try:
            while True:
                changed, ended = feed.changed, feed.ended
                for event in [event for event in feed.events if event[0] > after]:
                    yield event
                    after = event[0]
                if ended:
                    return
                await changed.wait()
        finally:
            feed.listeners -= 1
            if not feed.listeners and self._feeds.get(run_id) is feed:
                del self._feeds[run_id]

    async def poll(self) -> None:
        """Runs until it is cancelled."""
        outages = Outages()
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._newcomer.wait(), POLL_SECONDS)
            self._newcomer.clear()
            if feeds := {run_id: feed for run_id, feed in self._feeds.items() if not feed.ended}:
                with outages:
                    await self._deliver(feeds)

    async def _deliver(self, feeds: Mapping[int, _Feed]) -> None:
        news = await asyncio.to_thread(self._read, {run_id: feed.last for run_id, feed in feeds.items()})
        for run_id, feed in feeds.items():
            events, feed.last, ended = news.get(run_id, ([], feed.last, True))
            if events or ended or self._stopping():
                feed.events.extend(events)
                feed.ended = ended or self._stopping()
                feed.changed.set()
                feed.changed = asyncio.Event()

    def _read(self, lasts: Mapping[int, int]) -> dict[int, tuple[list[tuple[int, str]], int, bool]]:
        """By run: its new events, the number of its last, and whether it has ended."""
        news = {}
        with self._database.snapshot() as session:
            for run_id, (last, status) in event_heads(session, list(lasts)).items():
                events = []
                for row in events_after(session, run_id, lasts[run_id]) if last > lasts[run_id] else []:
                    try:
                        event = RunEvent(run_id=run_id, number=row.number, kind=row.kind, **row.data)
                    except ValidationError as error:  # a gap tells the listener to read the run again
                        log.warning("Event %d of run %d cannot be read: %s", row.number, run_id, error)
                    else:
                        events.append((event.number, event.model_dump_json()))
                news[run_id] = events, last, status in ENDED
        return news
