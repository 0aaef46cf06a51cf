"""The rows about whole searches on a device, through `leniarium.explore`."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from leniarium.benchmark.timing import Row, on_cores, seconds
from leniarium.lenia.devices import Device
from leniarium.limits import MAX_POPULATION
from leniarium.search.exploration import explore
from leniarium.search.presets import load_settings

THESIS_SECONDS = 180
LEAD = 10
"""Two CPU cores get this many times as long as the device."""

_SEED = 1


def thesis_row(device: Device, overrides: Mapping[str, Any] | None = None) -> Row:
    """At full scale: pre-training, warm-up and every generation."""
    brief = {**(overrides or {}), "warmup.catalogue_epochs": 0, "warmup.generations": 1}
    explore("thesis-4", _SEED, generations=1, overrides=brief, device=str(device))  # it may compile
    taken = seconds(lambda: explore("thesis-4", _SEED, overrides=overrides, device=str(device)))
    return Row(f"`thesis-4`, {device}", "s", taken, THESIS_SECONDS, "the target")


def _forms(device: str, minutes: float, population: int) -> int:
    overrides = {"population": population}
    return explore("discover", _SEED, minutes=minutes, overrides=overrides, device=device).progress.forms


@cache
def _forms_on_two_cores(minutes: float, population: int) -> int:
    with on_cores(2):
        return _forms("cpu", minutes, population)


def discover_rows(device: Device, minutes: float = 1) -> Iterator[Row]:
    """With the preset's population, and on a device also with the largest, which fills it better."""
    usual = load_settings("discover").population
    explore("discover", _SEED, generations=3, device=str(device))  # it may compile
    against = f"two cores for {LEAD * minutes:g} min"
    for population in (usual, MAX_POPULATION) if device.batched else (usual,):
        forms = _forms(str(device), minutes, population)
        name = f"`discover` for {minutes:g} min, {device}, population {population:,}"
        yield Row(
            name, "forms", forms, _forms_on_two_cores(LEAD * minutes, usual), against, more_is_better=True
        )
