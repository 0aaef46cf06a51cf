"""A whole search in this process, with no database or broker."""

import math
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from leniarium.lenia.formats import write_patterns
from leniarium.lenia.pattern import Pattern
from leniarium.search.aml import Search
from leniarium.search.exports import elite_pattern, provenance
from leniarium.search.individual import Individual
from leniarium.search.presets import load_settings, read_settings
from leniarium.search.report import Placement, Progress
from leniarium.search.settings import Settings


@dataclass(frozen=True, repr=False)
class Result:
    settings: Settings
    seed: int
    elites: list[Individual]
    placements: list[Placement]
    """The elites' cells and descriptors, in the same order."""
    progress: Progress

    @property
    def patterns(self) -> list[Pattern]:
        return [elite_pattern(elite) for elite in self.elites]

    def save(self, path: str | Path) -> None:
        """Write the elites in Chan's format."""
        write_patterns(path, self.patterns, provenance(self.settings.model_dump(mode="json"), self.seed))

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
) -> Result:
    """Run a preset, or a TOML file of settings, until `generations` or `minutes`, whichever comes first."""
    began = time.monotonic()
    limits = {"generations": generations, "minutes": minutes}
    changes = {**(overrides or {}), **{name: limit for name, limit in limits.items() if limit is not None}}
    settings = (read_settings if str(preset).endswith(".toml") else load_settings)(str(preset), changes)
    search = Search(settings, secrets.randbelow(2**32) if seed is None else seed, device=device)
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
    return Result(settings, search.seed, list(archive.elites.values()), placements, search.progress)
