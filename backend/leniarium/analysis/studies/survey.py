"""The census of a run's archive, taken as it goes, so that its curves need no displaced individual."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from leniarium.analysis.studies.niches import NICHES, best_by_niche
from leniarium.observe.census import census_of, verify_all
from leniarium.observe.verification import Verdict
from leniarium.search.individual import Individual, Record
from leniarium.search.morphology import morphology_of
from leniarium.search.report import Progress
from leniarium.search.settings import Settings

QUALITY_TIME = 100
"""Quality is the distance in R that a lasting animal travels in this many T steps."""


class Snapshot(Record):
    """An archive at one moment, by the census."""

    share: float
    """How much of the run was done, rounded down to a mark."""
    generation: int
    evaluations: int
    seconds: float
    elites: int
    lasting: int
    forms: int
    moving: int
    coverage: float
    """The share of the niches that hold a lasting animal."""
    qd_score: float
    """The sum of each niche's best quality."""
    best_quality: float


class Trail(Record):
    """What is known of a run so far. It is committed with the run's slices."""

    snapshots: tuple[Snapshot, ...] = ()
    best_fitness: float | None = None
    """Of all that ever entered the archive."""


@dataclass(frozen=True)
class Count:
    """A row for each individual counted."""

    lasting: NDArray[np.bool_]
    first: NDArray[np.bool_]
    """Whether it is the first member of a form."""
    moving: NDArray[np.bool_]
    """Whether it is that of a form that moves."""
    quality: NDArray[np.float64]
    """0 for one that does not last."""


class Surveyor:
    def __init__(self, settings: Settings, marks: int, trail: Trail | None = None) -> None:
        """Snapshots are due at `marks` even shares of the run."""
        self._settings, self._marks, self.trail = settings, marks, trail or Trail()
        self._verdicts: dict[int, Verdict] = {}

    def note(self, kept: Sequence[Individual]) -> None:
        """Those that entered the archive in a round."""
        known = [] if self.trail.best_fitness is None else [self.trail.best_fitness]
        best = max([*known, *(one.fitness for one in kept)], default=None)
        self.trail = self.trail.model_copy(update={"best_fitness": best})

    def is_due(self, progress: Progress, seconds: float) -> bool:
        taken = self.trail.snapshots
        return self._mark(progress, seconds) > (taken[-1].share if taken else 0)

    def snap(self, elites: Sequence[Individual], progress: Progress, seconds: float, last: bool) -> Count:
        """Add a snapshot to the trail. `elites` are in order of key, as forms are counted oldest first."""
        count = self._count(elites)
        animals = [one for one, lasts in zip(elites, count.lasting, strict=True) if lasts]
        best = best_by_niche(morphology_of(animals), count.quality[count.lasting])
        snapshot = Snapshot(
            share=1.0 if last else self._mark(progress, seconds),
            generation=progress.generation,
            evaluations=progress.evaluations,
            seconds=seconds,
            elites=len(elites),
            lasting=len(animals),
            forms=int(count.first.sum()),
            moving=int(count.moving.sum()),
            coverage=np.isfinite(best).sum() / NICHES,
            qd_score=np.nansum(best),
            best_quality=count.quality.max(initial=0),
        )
        earlier = [one for one in self.trail.snapshots if one.share < snapshot.share]
        self.trail = self.trail.model_copy(update={"snapshots": (*earlier, snapshot)})
        return count

    def _mark(self, progress: Progress, seconds: float) -> float:
        """The last mark passed, by whichever limit is nearer. Only the run's end is at 1."""
        generations, minutes = self._settings.generations, self._settings.minutes
        passed = max(
            self._marks * progress.generation // generations if generations else 0,
            math.floor(self._marks * seconds / (60 * minutes)) if minutes else 0,
        )
        return min(passed, self._marks - 1) / self._marks

    def _count(self, elites: Sequence[Individual]) -> Count:
        """Each elite is verified once, however many snapshots it is in."""
        new = [one for one in elites if one.key not in self._verdicts]
        for at in range(0, len(new), 256):  # a pattern's cells are four times the size of its stored body
            group = new[at : at + 256]
            for one, verdict in zip(group, verify_all([one.pattern() for one in group]), strict=True):
                self._verdicts[one.key] = replace(verdict, body=None, masses=None)
        self._verdicts = {one.key: self._verdicts[one.key] for one in elites}
        census, rows = census_of(list(self._verdicts.values())), np.arange(len(elites))
        lasting, first, moving = (
            np.isin(rows, some) for some in (census.lasting, census.forms, census.moving)
        )
        speeds = [verdict.behaviour.speed if verdict.behaviour else 0.0 for verdict in census.verdicts]
        return Count(lasting, first, moving, QUALITY_TIME * np.array(speeds))
