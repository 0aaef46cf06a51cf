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
from leniarium.search.archives import Archive, Container, Forms, Grid
from leniarium.search.descriptors import Autoencoder, Descriptor, FingerprintVae, PictureVae
from leniarium.search.fitness import DistanceFitness, Fitness, MobilityFitness, MovementFitness, SpeedFitness
from leniarium.search.part import Part
from leniarium.search.samplers import CppnSampler, NoiseSampler, PatchSampler, Sampler
from leniarium.search.trials import Ladder, Plain, Trial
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
    weights_from: int | None = Field(
        None, ge=1, description="The id of a run whose trained weights the descriptor starts from."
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
    archive: Container = Field(
        Forms(), discriminator="kind", description="The algorithm: what is kept, and who breeds."
    )

    @model_validator(mode="after")
    def _parts_fit_together(self) -> Self:
        sampler, descriptor, kind = self.sampler, self.descriptor, self.evaluation.kind
        plain, pictures = isinstance(self.evaluation, Plain), isinstance(descriptor, PictureVae)
        fills_world = isinstance(sampler, NoiseSampler) or (
            isinstance(sampler, CppnSampler) and sampler.extent == "world"
        )
        faults = {
            "set generations or minutes, or the run would never end": not (self.generations or self.minutes),
            "the forms archive keeps verified animals, so it needs evaluation.kind = ladder": (
                isinstance(self.archive, Forms) and not isinstance(self.evaluation, Ladder)
            ),
            f"{descriptor.kind} reads fingerprints, so it needs evaluation.kind = ladder or screen": (
                descriptor.reads == "fingerprints" and plain
            ),
            "movement fitness reads whole worlds, so it needs evaluation.kind = plain": (
                isinstance(self.fitness, MovementFitness) and not plain
            ),
            f"{sampler.kind} fills the world, and the {kind} drops whatever does: "
            "use sampler.kind = patches, or cppn with sampler.extent = patch": fills_world and not plain,
            f"the {kind} needs room and time: use a size of 128 or more, and 150 steps or more": (
                not plain and (self.size < 128 or self.steps < 150)
            ),
            "the ladder asks for more kernels or channels than the sampler and the variation can make": (
                self._asks_too_much()
            ),
            "pre-training on the catalogue needs descriptor.kind = picture-vae, "
            "or else warmup.catalogue_epochs = 0": self.needs_catalogue and not pictures,
            f"descriptor.kind = {descriptor.kind} learns nothing, so set warmup.generations = 0": (
                descriptor.bounds and self.warmup.generations
            ),
            f"descriptor.kind = {descriptor.kind} has no weights, so weights_from cannot give it any": (
                self.weights_from and not self.network
            ),
            "the picture VAE halves the world four times, so size must be a multiple of 16": (
                pictures and self.size % 16
            ),
            f"population × size² may be at most {MAX_GENERATION_CELLS:,} "
            "with plain evaluation or the picture VAE": (
                (plain or pictures) and self.population * self.size**2 > MAX_GENERATION_CELLS
            ),
        }
        if causes := [message for message, holds in faults.items() if holds]:
            raise ValueError("; ".join(causes))
        if isinstance(self.archive, Grid):
            self.archive.bins(descriptor.latents if descriptor.bounds is None else len(descriptor.bounds))
        return self

    def _asks_too_much(self) -> bool:
        trial, kernels, channels = self.evaluation, 1, 1
        if isinstance(self.sampler, PatchSampler):
            kernels, channels = max(self.sampler.kernels), max(self.sampler.channels)
        if isinstance(self.variation, BodyVariation):
            kernels, channels = max(kernels, self.variation.kernels), max(channels, self.variation.channels)
        return isinstance(trial, Ladder) and (trial.kernels > kernels * channels or trial.channels > channels)

    @property
    def needs_catalogue(self) -> bool:
        return self.warmup.catalogue_epochs > 0

    @property
    def network(self) -> dict[str, str | int]:
        """The settings that shape the descriptor's weights. Empty if it has none."""
        descriptor = self.descriptor
        if not isinstance(descriptor, PictureVae | FingerprintVae | Autoencoder):
            return {}
        shape: dict[str, str | int] = {
            f"descriptor.{name}": getattr(descriptor, name) for name in ("kind", "latents", "reads")
        }
        return shape | ({"size": self.size} if isinstance(descriptor, PictureVae) else {})

    @property
    def refresh(self) -> int:
        """The forms archive is rebuilt as it grows, and not by the calendar."""
        return 0 if isinstance(self.archive, Forms) else self.archive.refresh

    def new_archive(self) -> Archive:
        if isinstance(self.archive, Forms):
            assert isinstance(self.evaluation, Ladder)
            return self.archive.build(self.evaluation)
        return self.archive.build(self.population)

    def estimate_seconds(self, cores: int) -> float | None:
        """A rough running time, from costs measured on one Zen 5 core."""
        cells, gated = self.size**2, isinstance(self.archive, Forms)
        if isinstance(self.evaluation, Plain):
            stepping = 6e-10 * cells * self.steps
        elif isinstance(self.evaluation, Ladder):
            stepping = 1.1e-3 if gated else 1e-2  # a guess: with no gate, every survivor is verified
        else:
            stepping = 6e-4 + 1e-6 * self.steps
        if isinstance(self.fitness, DistanceFitness | MobilityFitness) and not gated:
            stepping += 2e-6 * self.fitness.steps
        learning = 1.2e-7 * cells if isinstance(self.descriptor, PictureVae) else 0
        pictures = 2200 * self.warmup.catalogue_epochs
        candidates = self.population * (self.warmup.generations + (self.generations or math.inf))
        work = (candidates * (stepping + learning) + pictures * learning) / cores
        return min(5 + work, 60 * (self.minutes or math.inf))
