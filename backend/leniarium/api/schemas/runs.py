"""Runs, their settings and their events."""

import re
from datetime import datetime
from typing import Any

from pydantic import Field, field_validator

from leniarium.api.schemas.base import Body, Id, Name, Reply
from leniarium.limits import MAX_FOUNDERS, MAX_SEED
from leniarium.search.overrides import Overrides
from leniarium.search.report import Progress
from leniarium.store.models import Status


class SettingsChoice(Body):
    preset: Name = "discover"
    overrides: Overrides = Field({}, description="Changes to the preset, nested or with dotted keys.")


class CheckedSettings(Reply):
    settings: dict[str, Any]
    needs_catalogue: bool
    estimate_seconds: float | None = Field(description="On `cores` cores; null for a run with no end.")
    cores: int


class Preset(CheckedSettings):
    name: str
    description: str


class RunOptions(Body):
    name: Name = ""
    seed: int | None = Field(
        None, description="In [0, 2⁶³), as a number or as digits. Left out, it is drawn at random."
    )

    @field_validator("seed", mode="before", json_schema_input_type=int | str | None)
    @classmethod
    def _in_range(cls, seed: object) -> object:
        if seed is not None and not (re.fullmatch("[0-9]{1,19}", str(seed)) and int(str(seed)) <= MAX_SEED):
            raise ValueError(f"a seed is a whole number from 0 to {MAX_SEED}")
        return seed


class NewRun(SettingsChoice, RunOptions):
    founders: list[Id] = Field([], max_length=MAX_FOUNDERS, description="Individuals to breed from.")


class RunClone(RunOptions):
    overrides: Overrides = Field({}, description="Changes to the original's settings.")


class RunEdit(Body):
    name: Name


class Extension(Body):
    generations: int | None = Field(None, ge=1, le=10**9, strict=True, description="How many more.")
    minutes: float | None = Field(None, gt=0, le=10**6, strict=True, description="How many more.")


class Run(Reply):
    id: int
    name: str
    preset: str
    seed: int
    seed_text: str = Field(description="The seed in digits, since JavaScript rounds large numbers.")
    status: Status
    error: str | None = Field(description="Why it failed.")
    generation: int = Field(description="Generations done, warm-up not counted.")
    progress: Progress | None = Field(description="Null until a worker has taken the first step.")
    seconds: float = Field(description="The time that it has spent running.")
    settings: dict[str, Any]
    founders: list[int]
    created_at: datetime
    last_event: int = Field(description="The id of its newest event; stream from here with `after`.")


class RunPage(Reply):
    items: list[Run]
    next: str | None = Field(description="The cursor of the next page.")


class Deletion(Reply):
    """What deleting a run takes with it."""

    individuals: int = Field(
        description="Those that it stored. Any in the library, or bred from elsewhere, stay."
    )
    labels: dict[str, int] = Field(description="How many of each label go.")
    annotated: int = Field(description="How many of them have a name, a note or a star.")


class RunEvent(Reply):
    """The data of a server-sent event."""

    run_id: int
    number: int = Field(description="Also the event's id. It counts from 1 in each run.")
    kind: str = Field(description='"status" when that changed, or "slice" when work was committed.')
    status: Status
    generation: int
    error: str | None
    progress: Progress | None = None
    seconds: float | None = None
    added: list[int] = Field([], description="The individuals that joined the archive.")
    removed: list[int] = Field([], description="Those that left it.")
    rebuilt: bool = False
