"""Groups of query parameters."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from leniarium.limits import MAX_CHANNELS, MAX_ID, MAX_PAGE, MAX_SERVED_FRAMES, MAX_SERVED_PIXELS, MAX_STEPS
from leniarium.observe.measurements import Category, Gait
from leniarium.store.listing import ShelfKind
from leniarium.store.models import Label

Measure = Literal[
    "id", "generation", "fitness", "mass", "volume", "density", "asymmetry",
    "speed", "period", "symmetry", "radius", "R", "T", "mu", "sigma", "kernels", "channels",
]  # fmt: skip
Range = Annotated[str, StringConstraints(max_length=100)]
Beginning = Literal["start", "body"]


class Filters(BaseModel):
    """Repeat a parameter to allow several values."""

    label: list[Literal[Label, "none"]] = Field([], max_length=10)
    category: list[Category] = Field([], alias="class", max_length=10)
    behaviour: list[Gait] = Field([], max_length=10)
    starred: bool | None = None
    disagreeing: bool = Field(False, description="Only those whose label contradicts their class.")
    cell: int | None = Field(None, ge=0, lt=2**31)
    form: int | None = Field(None, ge=1, le=MAX_ID, description="Only the form of this individual.")
    range: list[Range] = Field(
        [], max_length=20, description="MEASURE:LOW:HIGH, such as `speed:0.02:`. A bound may be empty."
    )


class Listing(Filters):
    sort: Measure = "id"
    order: Literal["asc", "desc"] = "asc"
    fold: bool = Field(False, description="Show only the first of each form, with its `form_size`.")
    limit: int = Field(100, ge=1, le=MAX_PAGE)
    cursor: str | None = Field(None, max_length=200, description="The `next` of the page before.")


class Download(Filters):
    format: Literal["lenia", "npz", "csv"] = "lenia"
    among: Literal["archive", "marked"] = Field("archive", description="The list to download.")


class FormMembers(Filters):
    among: ShelfKind | None = Field(None, description="The list that the form was seen in.")


class Still(BaseModel):
    pixels: int = Field(128, ge=16, le=MAX_SERVED_PIXELS)
    channel: int | None = Field(None, ge=0, lt=MAX_CHANNELS, description="Draw this one alone, from 0.")
    v: str | None = Field(None, max_length=64, description="The session's `stamp`.")


class Animation(Still):
    pixels: int = Field(192, ge=16, le=MAX_SERVED_PIXELS)
    frames: int = Field(48, ge=2, le=MAX_SERVED_FRAMES)


class Shot(BaseModel):
    """Frames at steps start, start + every, … Ask for the next stretch to run on."""

    begin: Beginning = Field("start", description="Whether step 0 is its start grid or its grown body.")
    view: Literal["follow", "world"] = "follow"
    start: int = Field(0, ge=0, le=MAX_STEPS)
    count: int = Field(100, ge=1, le=MAX_SERVED_FRAMES)
    every: int = Field(1, ge=1, le=1000)
    pixels: int = Field(256, ge=16, le=MAX_SERVED_PIXELS, description="A wider view is shrunk to this.")
