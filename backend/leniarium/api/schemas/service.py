"""The server itself: its health, signing in, and its workers."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from leniarium.api.schemas.base import Body, Reply
from leniarium.store.models import WorkerState


class Health(Reply):
    status: Literal["ok"] = "ok"
    version: str


class Visit(Reply):
    token_required: bool
    signed_in: bool
    stamp: str = Field(description="Add it to a picture's URL as `v`, and the browser may keep the picture.")


class SignIn(Body):
    token: str = Field(max_length=1000)


class Worker(Reply):
    name: str
    device: str
    cores: int
    state: WorkerState = Field(description="It may be compiling while it is starting.")
    started_at: datetime
