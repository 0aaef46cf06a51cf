"""A whole search in this process, with no database or broker."""

import math
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from leniarium.errors import InputError
from leniarium.lenia.formats import write_patterns
from leniarium.lenia.pattern import Pattern
from leniarium.search.aml import Search
from leniarium.search.exports import elite_pattern, provenance
from leniarium.search.individual import Individual
from leniarium.search.own import Own
from leniarium.search.presets import load_settings, read_settings
from leniarium.search.report import Placement, Progress
from leniarium.search.settings import Settings
from leniarium.search.weights import weights_of


@dataclass(frozen=True, repr=False)
class Result:
    settings: Settings
    seed: int
    elites: list[Individual]
    placements: list[Placement]
    """The elites' cells and descriptors, in the same order."""
    progress: Progress
    seconds: float = 0.0
    """The wall time that it took."""
    checkpoint: bytes = b""
    """What `Search.restore` goes on from."""
    own: Own = field(default_factory=Own)

    @property
    def weights(self) -> bytes:
        """Its descriptor's trained weights, for another search to start from. They are a safetensors file."""
        try:
            return weights_of(self.settings, self.checkpoint)
        except InputError as error:
            raise InputError(f"this search cannot give weights: {error}") from None

    @property
    def patterns(self) -> list[Pattern]:
        return [elite_pattern(elite) for elite in self.elites]

    @property
    def recipe(self) -> dict[str, Any]:
        """Its settings as JSON, with your own parts in place of those that they replaced."""
        settings = self.settings.model_dump(mode="json")
        for part, function in self.own.functions.items():
            settings[part] = {"kind": "own", "function": getattr(function, "__name__", "")}
        return settings

    def save(self, path: str | Path) -> None:
        """Write the elites in Chan's format."""
        write_patterns(path, self.patterns, provenance(self.recipe, self.seed))

    def __repr__(self) -> str:
        return (
            f"<Result: {len(self.elites)} elites, seed {self.seed}, {self.progress.generation} generations>"
        )


def explore(
    preset: str | Path = "discover",
    seed: int | None = None,
    *,
    generations: int | None = None,
    minutes: float | None = None,
    overrides: Mapping[str, Any] | None = None,
    device: str = "auto",
    on_progress: Callable[[Progress], object] | None = None,
    weights: bytes | None = None,
    own: Own | None = None,
) -> Result:
    """Run a preset, or a TOML file of settings, until `generations` or `minutes`, whichever comes first."""
    began = time.monotonic()
    limits = {"generations": generations, "minutes": minutes}
    changes = {**(overrides or {}), **{name: limit for name, limit in limits.items() if limit is not None}}
    settings = (read_settings if str(preset).endswith(".toml") else load_settings)(str(preset), changes)
    seed, own = secrets.randbelow(2**32) if seed is None else seed, own or Own()
    search = Search(settings, seed, device=device, weights=weights, own=own)
    deadline = began + 60 * (settings.minutes or math.inf)
    while not search.done:
        started = time.monotonic()
        report = search.play()
        if on_progress:
            on_progress(report.progress)
        if 2 * time.monotonic() - started > deadline:  # another round would not fit
            break
    archive = search.archive
    placements = [archive.placements[key] for key in archive.elites]
    return Result(
        settings,
        search.seed,
        list(archive.elites.values()),
        placements,
        search.progress,
        time.monotonic() - began,
        search.checkpoint(),
        own,
    )
