"""A run seen as a whole."""

from typing import Any, Literal

from pydantic import Field

from leniarium.api.schemas.base import Reply
from leniarium.api.schemas.runs import Run
from leniarium.observe.measurements import Category
from leniarium.store.models import Label


class Alert(Reply):
    kind: Literal["no-worker", "stalled", "plateau", "collapsed", "failed"]
    message: str


class Histogram(Reply):
    edges: list[float] = Field(description="One more than `counts`; both are empty for an empty archive.")
    counts: list[int]


class History(Reply):
    """Columns of equal length, with at most a few hundred rows."""

    seconds: list[float]
    generation: list[int]
    evaluations: list[int]
    cells: list[int]
    forms: list[int]
    loss: list[float | None]


class Dashboard(Reply):
    run: Run
    seconds_left: float | None = Field(description="Null if unknown, or if the run has no end.")
    evaluations_per_second: float | None
    workers: int
    alerts: list[Alert]
    classes: dict[str, int] = Field(description="Elites in each automatic class.")
    labels: dict[str, int]
    behaviours: dict[str, int]
    fitness: Histogram
    mass: Histogram
    history: History


class ArchiveMap(Reply):
    """Columns of equal length, a row for each elite. Most points lie within 2 of the origin."""

    layout: int = Field(
        description="It changes when points move, as at a rebuild. Otherwise they hold still."
    )
    ids: list[int]
    x: list[float]
    y: list[float]
    category: list[Category] = Field(alias="class")
    label: list[Label | None]
    fitness: list[float]
    speed: list[float | None]
    generation: list[int]


class ComparedRun(Reply):
    dashboard: Dashboard
    forms: int = Field(description="Counted in the same way for every run.")
    shared_forms: list[int] = Field(description="How many of them each compared run also has, in order.")


class SettingDifference(Reply):
    key: str
    values: list[Any] = Field(description="One for each run.")


class Comparison(Reply):
    runs: list[ComparedRun]
    differences: list[SettingDifference]
