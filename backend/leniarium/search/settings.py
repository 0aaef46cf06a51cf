"""The settings of a run. The command line, the API and the launch form all derive from them."""

import math
from typing import Annotated, Self

from pydantic import Field, model_validator

from leniarium.limits import (
    MAX_GENERATION_CELLS,
    MAX_GENERATIONS,
    MAX_MINUTES,
    MAX_POPULATION,
    MAX_SEARCH_STEPS,
)
from leniarium.search.archives import Container, Forms
from leniarium.search.descriptors import Descriptor, FingerprintVae, PictureVae
from leniarium.search.fitness import Fitness, MovementFitness, SpeedFitness
from leniarium.search.part import Part
from leniarium.search.samplers import PatchSampler, Sampler
from leniarium.search.trials import Ladder, Trial
from leniarium.search.variation import BodyVariation, Variation

Generation = Annotated[int, Field(ge=0, le=MAX_GENERATIONS)]


class Warmup(Part):
    """Training of the descriptor before the search proper."""

    catalogue_epochs: int = Field(
        0, ge=0, le=1000, description="Passes over Chan's animals, in four placements."
    )
    generations: Generation = Field(
        0, description="Generations that train the descriptor and are thrown away."
    )


class Settings(Part):
    """A run stops at whichever of `generations` and `minutes` comes first."""

    description: str = Field("", max_length=1000, description="What this preset is for.")
    generations: int | None = Field(
        None, ge=1, le=MAX_GENERATIONS, description="Stop after this many generations, warm-up not counted."
    )
    minutes: float | None = Field(
        None, gt=0, le=MAX_MINUTES, description="Stop after this much running time."
    )
    population: int = Field(1000, ge=1, le=MAX_POPULATION, description="Candidates in a generation.")
    size: int = Field(256, ge=32, le=1024, description="Cells along a side of the world.")
    steps: int = Field(
        360, ge=10, le=MAX_SEARCH_STEPS, description="Steps from the start grid to the grown body."
    )
    rebuilds: tuple[Generation, ...] = Field(
        (), max_length=1000, description="Generations at which the archive is rebuilt with fresh descriptors."
    )
    favour_starred: bool = Field(
        False, description="Draw half of the parents from near the starred elites and founders."
    )
    warmup: Warmup = Field(Warmup(), title="Warm-up")
    sampler: Sampler = Field(
        PatchSampler(), discriminator="kind", description="Where new individuals come from."
    )
    variation: Variation = Field(BodyVariation(), discriminator="kind", description="How children are made.")
    evaluation: Trial = Field(Ladder(), discriminator="kind", description="How a candidate is judged.")
    fitness: Fitness = Field(SpeedFitness(), discriminator="kind", description="How good an individual is.")
    descriptor: Descriptor = Field(
        FingerprintVae(), discriminator="kind", description="What lays out the archive."
    )
    archive: Container = Field(Forms(), discriminator="kind", description="What is kept.")

    @model_validator(mode="after")
    def _parts_fit_together(self) -> Self:
        ladder, pictures = isinstance(self.evaluation, Ladder), isinstance(self.descriptor, PictureVae)
        faults = {
            "set generations or minutes, or the run would never end": not (self.generations or self.minutes),
            "the forms archive keeps verified animals, so it needs evaluation.kind = ladder": (
                isinstance(self.archive, Forms) and not ladder
            ),
            f"{self.descriptor.kind} reads fingerprints, so it needs evaluation.kind = ladder": (
                not pictures and not ladder
            ),
            "movement fitness reads whole worlds, so it needs evaluation.kind = plain": (
                isinstance(self.fitness, MovementFitness) and ladder
            ),
            "noise fills the world, and the ladder drops whatever does: use sampler.kind = patches": (
                ladder and not isinstance(self.sampler, PatchSampler)
            ),
            "the ladder needs room and time: use a size of 128 or more, and 150 steps or more": (
                ladder and (self.size < 128 or self.steps < 150)
            ),
            "pre-training on the catalogue needs descriptor.kind = picture-vae": self.needs_catalogue
            and not pictures,
            "the picture VAE halves the world four times, so size must be a multiple of 16": (
                pictures and self.size % 16
            ),
            f"population × size² may be at most {MAX_GENERATION_CELLS:,} with the picture VAE": (
                pictures and self.population * self.size**2 > MAX_GENERATION_CELLS
            ),
        }
        if causes := [message for message, holds in faults.items() if holds]:
            raise ValueError("; ".join(causes))
        return self

    @property
    def needs_catalogue(self) -> bool:
        return self.warmup.catalogue_epochs > 0

    def estimate_seconds(self, cores: int) -> float | None:
        """A rough running time, from costs measured on one Zen 5 core."""
        cells = self.size**2
        stepping = 1.1e-3 if isinstance(self.evaluation, Ladder) else 6e-10 * cells * self.steps
        learning = 1.2e-7 * cells if isinstance(self.descriptor, PictureVae) else 0
        pictures = 2200 * self.warmup.catalogue_epochs
        candidates = self.population * (self.warmup.generations + (self.generations or math.inf))
        work = (candidates * (stepping + learning) + pictures * learning) / cores
        return min(5 + work, 60 * (self.minutes or math.inf))
