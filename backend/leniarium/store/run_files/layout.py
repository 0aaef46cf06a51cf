"""What a run file holds. It is a zip of JSON and safetensors, written and read a page at a time.

manifest.json         a Manifest
pages/N.json          a list of Entry, parents before their children
pages/N.safetensors   their arrays: ID.start, ID.body and ID.fingerprint
checkpoint            the search's state, so that the run can go on
weights               those that it started from, if another run gave it any
"""

from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, ConfigDict, Field

from leniarium.limits import MAX_FOUNDERS, MAX_MEASURE, MAX_NAME, MAX_NOTE, MAX_SEED
from leniarium.search.report import Placement, Progress
from leniarium.store.models import Label, Status

FORMAT: Final = "leniarium-run"
VERSION = 1
MANIFEST = "manifest.json"
CHECKPOINT = "checkpoint"
WEIGHTS = "weights"

Count = Annotated[int, Field(ge=0, le=2**53)]
Text = Annotated[str, Field(max_length=1_000_000, pattern=r"^[^\x00]*$")]
Name = Annotated[Text, Field(max_length=MAX_NAME)]
Measure = Annotated[float, Field(ge=-MAX_MEASURE, le=MAX_MEASURE)]


def page_names(number: int) -> tuple[str, str]:
    return f"pages/{number}.json", f"pages/{number}.safetensors"


class Part(BaseModel):
    model_config = ConfigDict(from_attributes=True, allow_inf_nan=False)


class Header(Part):
    """What every version of the manifest begins with."""

    format: Literal["leniarium-run"]
    version: int


class RunFacts(Part):
    name: Name
    preset: Text
    seed: int = Field(ge=0, le=MAX_SEED)
    settings: dict[str, Any]
    status: Status
    error: Text | None
    created_at: float = Field(ge=0, le=1e11)
    seconds: float = Field(ge=0, le=MAX_MEASURE)
    generation: Count
    progress: Progress | None
    rejections: Count
    seq: Count
    rebuilt_seq: Count


class MilestoneFacts(Part):
    seq: Count
    seconds: Measure
    generation: Count
    evaluations: Count
    rate: Measure
    elites: Count
    cells: Count
    forms: Count
    loss: Measure | None


class Manifest(Header):
    leniarium: str
    """The release that wrote it."""
    run: RunFacts
    milestones: list[MilestoneFacts] = Field(max_length=10_000)
    founders: list[Count] = Field(max_length=MAX_FOUNDERS)
    pages: Count


class Annotations(Part):
    label: Label | None
    labelled_at: Measure | None
    starred: bool
    name: Name
    note: Annotated[Text, Field(max_length=MAX_NOTE)]
    code: Name
    in_library: bool


class Entry(Part):
    id: Count
    """It means something only within the file."""
    in_run: bool
    """False for a founder, or an ancestor of one."""
    transient: bool
    """Whether it was waiting to be pruned."""
    parents: list[Count] = Field(max_length=64)
    placement: Placement | None
    annotations: Annotations
    individual: dict[str, Any]
    """A `search.individual.Individual`, without its arrays."""
