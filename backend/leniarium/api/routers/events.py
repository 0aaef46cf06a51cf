"""A run's server-sent events."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query
from fastapi.sse import EventSourceResponse, ServerSentEvent

from leniarium.api.schemas.runs import RunEvent
from leniarium.api.services import Served
from leniarium.store.lifecycle import get_run

router = APIRouter(tags=["runs"])


def _resume_after(
    run_id: int,
    services: Served,
    after: Annotated[int, Query(ge=0, description="Send only later events. Last-Event-ID overrides it.")] = 0,
    last_event_id: Annotated[int | None, Header(ge=0)] = None,
) -> int:
    """A dependency, since the stream itself has sent its 200 before it could raise a 404."""
    with services.database.read() as session:
        return min(after if last_event_id is None else last_event_id, get_run(session, run_id).last_event)


@router.get(
    "/runs/{run_id}/events",
    response_class=EventSourceResponse,
    responses={200: {"model": RunEvent, "description": "Each event's data."}},
)
async def stream_events(
    run_id: int, services: Served, after: Annotated[int, Depends(_resume_after)]
) -> AsyncIterator[ServerSentEvent]:
    """One event for each commit and each change of status. It ends once the run has ended."""
    async for number, data in services.feeds.follow(run_id, after):
        yield ServerSentEvent(id=str(number), raw_data=data)
