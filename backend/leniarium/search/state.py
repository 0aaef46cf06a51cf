"""Where a search stands: what a checkpoint holds, and the progress that follows from it."""

from pydantic import Field, SkipValidation

from leniarium.search.archives import Archive
from leniarium.search.descriptors.model import Arrays
from leniarium.search.individual import Individual, Record
from leniarium.search.report import Phase, Progress
from leniarium.search.settings import Settings


class State(Record):
    """A checkpoint. It needs no random state: each round draws from the seed and its own number."""

    lessons: int = 0
    """Rounds of pre-training that the run takes."""
    rounds: int = 0
    evaluations: int = 0
    loss: float | None = None
    starred: tuple[int, ...] = ()
    nursery: tuple[Individual, ...] = ()
    """The last living individual of each line of the warm-up."""
    own: tuple[str, ...] = ()
    """The parts that are a user's own functions, which no checkpoint can hold."""
    model: SkipValidation[Arrays] = Field(default_factory=dict)
    archive: SkipValidation[Arrays] = Field(default_factory=dict)

    def generation(self, settings: Settings) -> int:
        """Generations done. It is negative until the warm-up is over."""
        return self.rounds - self.lessons - settings.warmup.generations

    def is_done(self, settings: Settings) -> bool:
        return settings.generations is not None and self.generation(settings) >= settings.generations

    def progress(self, settings: Settings, archive: Archive) -> Progress:
        warmup, generation = settings.warmup.generations, self.generation(settings)
        stage: tuple[Phase, int, int | None]
        if self.rounds < self.lessons:
            stage = "pre-training", self.rounds, self.lessons
        elif generation < 0:
            stage = "warm-up", warmup + generation, warmup
        else:
            stage = "done" if self.is_done(settings) else "exploring", generation, settings.generations
        cells = len({placement.cell for placement in archive.placements.values()} - {None})
        few = min(10, archive.cells // 10)
        return Progress(
            phase=stage[0],
            step=stage[1],
            steps=stage[2],
            generation=max(generation, 0),
            evaluations=self.evaluations,
            elites=len(archive.elites),
            cells=cells,
            forms=archive.count_forms(),
            loss=self.loss,
            collapsed=generation >= 20 and 0 < cells < few and not 0 < len(archive.known()) < 10 * few,
        )
