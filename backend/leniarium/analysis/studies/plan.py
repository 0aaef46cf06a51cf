"""What a study is to run: its methods, its seeds and the limits that they share."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    Field,
    ValidationError,
    field_serializer,
    field_validator,
    model_validator,
)

from leniarium.errors import InputError
from leniarium.limits import (
    MAX_GENERATIONS,
    MAX_METHOD_NAME,
    MAX_MINUTES,
    MAX_NAME,
    MAX_NOTE,
    MAX_SEED,
    MAX_SNAPSHOTS,
    MAX_STUDY_METHODS,
    MAX_STUDY_RUNS,
)
from leniarium.search.overrides import Overrides
from leniarium.search.part import Part
from leniarium.search.presets import load_settings, read_toml
from leniarium.search.settings import Settings

_EXACT_IN_JAVASCRIPT = 2**53
_SPACING = re.compile("[\xa0\u2000-\u200d\u202f\u3000]")
"""Spaces and joiners that ordinary writing has, and that Python does not call printable."""


def _printable(text: str) -> str:
    if not _SPACING.sub(" ", text).isprintable():
        raise ValueError("it cannot hold line breaks or control characters")
    return text


def _prose(text: str) -> str:
    return _printable(" ".join(text.split()))


Line = Annotated[str, AfterValidator(_printable)]


class Method(Part):
    """A preset, perhaps with some of its settings changed."""

    preset: Line = Field(max_length=MAX_NAME)
    name: Line = Field("", max_length=MAX_METHOD_NAME, description="In the report. Default: the preset's.")
    overrides: Overrides = Field({}, description="Changes to this method alone, nested or with dotted keys.")

    @property
    def title(self) -> str:
        return self.name or self.preset


class Plan(Part):
    """Each method is run once with each seed."""

    name: Line = Field(min_length=1, max_length=MAX_NAME, description="No two stored studies share one.")
    description: Annotated[str, AfterValidator(_prose)] = Field("", max_length=MAX_NOTE)
    presets: tuple[Line, ...] = Field(
        (), fail_fast=True, description="Methods that are presets as they stand."
    )
    methods: tuple[Method, ...] = Field((), fail_fast=True)
    seeds: tuple[int, ...] = Field(description="A list, or a number N for the seeds 1 to N.")
    generations: int | None = Field(
        None, ge=1, le=MAX_GENERATIONS, description="With `minutes`, it replaces both limits of every preset."
    )
    minutes: float | None = Field(None, gt=0, le=MAX_MINUTES, description="Alone, it gives runs equal time.")
    overrides: Overrides = Field({}, description="Changes to every method, nested or with dotted keys.")
    snapshots: int = Field(8, ge=1, le=MAX_SNAPSHOTS, description="Points on each run's curves.")
    baseline: Line = Field("", description="Test each method against this one alone, and not every pair.")

    @field_validator("seeds", mode="before", json_schema_input_type=int | list[int | str])
    @classmethod
    def _read_seeds(cls, given: object) -> list[int]:
        if type(given) is int and 1 <= given <= MAX_STUDY_RUNS:
            return list(range(1, given + 1))
        if not isinstance(given, list | tuple) or not 1 <= len(given) <= MAX_STUDY_RUNS:
            raise ValueError(f"give a list of seeds, or how many, from 1 to {MAX_STUDY_RUNS:,}")
        if not all(re.fullmatch("[0-9]{1,19}", str(seed)) and int(seed) <= MAX_SEED for seed in given):
            raise ValueError(f"a seed is a whole number from 0 to {MAX_SEED}")
        seeds = [int(seed) for seed in given]
        if (most := Counter(seeds).most_common(1)[0])[1] > 1:
            raise ValueError(f"seed {most[0]} is given twice, and would count one run as two")
        return seeds

    @field_serializer("seeds", when_used="json")
    def _write_seeds(self, seeds: tuple[int, ...]) -> list[int | str]:
        return [seed if seed < _EXACT_IN_JAVASCRIPT else str(seed) for seed in seeds]

    @model_validator(mode="after")
    def _is_a_study(self) -> Self:
        count = len(self.presets) + len(self.methods)
        if not 1 <= count <= MAX_STUDY_METHODS:
            raise ValueError(f"a study needs from 1 to {MAX_STUDY_METHODS} presets or methods, got {count}")
        if count * len(self.seeds) > MAX_STUDY_RUNS:
            raise ValueError(f"a study has at most {MAX_STUDY_RUNS:,} runs, got {count * len(self.seeds):,}")
        names = [*self.presets, *(method.title for method in self.methods)]
        if (most := Counter(names).most_common(1)[0])[1] > 1:
            raise ValueError(f"two methods are called {most[0]!r:.80}; give each a name of its own")
        if self.baseline and self.baseline not in names:
            raise ValueError(f"the baseline {self.baseline!r:.80} is none of the methods: {', '.join(names)}")
        return self

    def settings(self) -> dict[str, Settings]:
        """By method. The study's overrides apply first, then its limits, and then the method's overrides."""
        limits = (
            self.model_dump(include={"generations", "minutes"}) if self.generations or self.minutes else {}
        )
        chosen: list[tuple[str, str, Overrides]] = [(preset, preset, {}) for preset in self.presets]
        chosen += [(method.title, method.preset, method.overrides) for method in self.methods]
        settings = {}
        for name, preset, own in chosen:
            try:
                settings[name] = load_settings(preset, self.overrides, limits, own)
            except InputError as error:
                raise InputError(f"method {name!r:.80}: {error}") from None
        return settings

    def preset_of(self, name: str) -> str:
        return next((method.preset for method in self.methods if method.title == name), name)


def parse_plan(tree: Mapping[str, Any]) -> Plan:
    """The plan in a study file's tables. Every method's settings are checked too."""
    try:
        plan = Plan.model_validate(tree)
    except ValidationError as error:
        raise InputError("; ".join(_explain(dict(fault)) for fault in error.errors()[:5])) from None
    plan.settings()
    return plan


def read_plan(path: str | Path) -> Plan:
    """A study with no `name` is named for its file."""
    return parse_plan({"name": Path(path).stem} | read_toml(path))


def _explain(fault: dict[str, Any]) -> str:
    place = ".".join(str(step + 1 if isinstance(step, int) else step) for step in fault["loc"])[:80]
    if fault["type"] == "extra_forbidden":
        keys = ", ".join((Method if len(fault["loc"]) > 1 else Plan).model_fields)
        return f"a study has no key {place!r}. Settings go under `overrides`; the keys here are {keys}"
    if fault["type"] == "missing":
        return f"a study needs the key {place!r}"
    message = "it must be a list" if fault["type"] == "tuple_type" else fault["msg"]
    return f"{place}: ".removeprefix(": ") + str(message).removeprefix("Value error, ")
