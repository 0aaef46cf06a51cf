"""AML: MAP-Elites with descriptors that are learned on the way (Algorithm 3 of Vassbotn 2023)."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, tee
from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, SkipValidation

from leniarium.errors import InputError
from leniarium.lenia.pattern import check_fit, to_cells
from leniarium.limits import MAX_SEED
from leniarium.observe.forms import FORM_RADIUS
from leniarium.search.breeding import breed, seeded
from leniarium.search.descriptors import DivergedError, PictureVae
from leniarium.search.descriptors.model import Arrays, Points
from leniarium.search.evaluation.batches import evaluate_each
from leniarium.search.genome import Genome
from leniarium.search.individual import Candidate, Individual, Record
from leniarium.search.packing import pack, unpack
from leniarium.search.pretraining import Lessons
from leniarium.search.report import Batch, Outcome, Phase, Progress, Report
from leniarium.search.settings import Settings
from leniarium.search.trials import Ladder

_REJECTS = 4  # reported a generation
_KIN = 8  # elites that are favoured around each star


class _State(Record):
    """A checkpoint. It needs no random state: each round draws from the seed and its own number."""

    lessons: int = 0
    """Rounds of pre-training that the run takes."""
    rounds: int = 0
    evaluations: int = 0
    loss: float | None = None
    starred: tuple[int, ...] = ()
    nursery: tuple[Individual, ...] = ()
    """The living of the last warm-up generation."""
    model: SkipValidation[Arrays] = Field(default_factory=dict)
    archive: SkipValidation[Arrays] = Field(default_factory=dict)


class Search:
    """Call `ask`, evaluate the batch anywhere, and `tell` the outcomes, until `done`."""

    def __init__(
        self, settings: Settings, seed: int, founders: Sequence[Individual] = (), device: str = "auto"
    ) -> None:
        if not isinstance(seed, int | np.integer) or not 0 <= seed <= MAX_SEED:
            raise InputError(f"a seed is a whole number from 0 to 2⁶³ − 1, got {seed!r}")
        for founder in founders:
            check_fit(to_cells(founder.body), settings.size)
        self.settings, self.seed = settings, int(seed)
        self.model = settings.descriptor.build(settings.size, self.seed, device)
        trial = settings.evaluation
        self.archive = settings.archive.build(
            FORM_RADIUS * (trial.novelty if isinstance(trial, Ladder) else 1)
        )
        self._founders = [
            one.model_copy(update={"key": -1 - i, "start": one.body}) for i, one in enumerate(founders)
        ]
        self._lessons: Lessons | None = None
        self._state = _State(lessons=self._catalogue().count if settings.needs_catalogue else 0)
        self._starred: tuple[int, ...] = ()
        self._asked: Batch | None = None

    @property
    def generation(self) -> int:
        """Generations done. It is negative until the warm-up is over."""
        return self._state.rounds - self._state.lessons - self.settings.warmup.generations

    @property
    def done(self) -> bool:
        return self.generation >= (self.settings.generations or math.inf)

    def ask(self) -> Batch:
        """The next generation's candidates. Until `tell`, it gives the same batch."""
        if self._asked is None:
            with seeded(rng := self._rng(0)):
                self._asked = Batch(
                    seed=self.seed, candidates=tuple(self._candidates(rng)), known=self.archive.known()
                )
        return self._asked

    def play(self) -> Report:
        """`ask`, `evaluate` and `tell` in this process. Evaluation starts while the rest are being bred."""
        known = self.archive.known()
        with seeded(rng := self._rng(0)):
            candidates, copies = tee(self._candidates(rng))
            outcome = evaluate_each(self.settings, self.seed, known, candidates)
        self._asked = Batch(seed=self.seed, candidates=tuple(copies), known=known)
        return self.tell([outcome])

    def tell(self, outcomes: Sequence[Outcome]) -> Report:
        """Train, describe and insert."""
        candidates, archive, rng = self.ask().candidates, self.archive, self._rng(1)
        individuals = [one for outcome in outcomes for one in outcome.individuals]
        newcomers = [one for one in individuals if one.rejection is None]
        before, nursery, rebuilt = dict(archive.placements), self._state.nursery, False

        points, loss = self._learn(newcomers, rng)
        if self.generation < 0:
            nursery = tuple(one for one in newcomers if one.category != "dead") or nursery
        elif newcomers or archive.elites:
            if first := not archive.elites:
                archive.lay_out(np.concatenate([points, self._describe(nursery)]), rng)
            archive.insert(newcomers, points)
            archive.credit(candidates, [seen for outcome in outcomes for seen in outcome.sightings])
            if rebuilt := self.generation in self.settings.rebuilds or archive.outgrown():
                fresh = self._describe(list(archive.elites.values()))
                if not first:
                    archive.lay_out(fresh, rng)
                archive.rebuild(fresh)
            nursery = ()

        state, self._asked = self._state, None
        self._state = _State(
            lessons=state.lessons,
            rounds=state.rounds + 1,
            evaluations=state.evaluations + len(candidates),
            loss=state.loss if loss is None else loss,
            starred=self._starred,
            nursery=nursery,
        )
        return Report(
            kept=tuple(one for one in newcomers if one.key in archive.elites),
            rejected=tuple(one for one in individuals if one.rejection and self.generation > 0)[:_REJECTS],
            placed={key: at for key, at in archive.placements.items() if before.get(key) is not at},
            removed=tuple(key for key in before if key not in archive.elites),
            rebuilt=rebuilt,
            progress=self.progress,
        )

    def favour(self, keys: Iterable[int]) -> None:
        """Name the starred individuals. It takes effect after the next `tell`."""
        self._starred = tuple(sorted(keys)) if self.settings.favour_starred else ()

    @property
    def progress(self) -> Progress:
        state, warmup, generation = self._state, self.settings.warmup.generations, self.generation
        stage: tuple[Phase, int, int | None]
        if state.rounds < state.lessons:
            stage = "pre-training", state.rounds, state.lessons
        elif generation < 0:
            stage = "warm-up", warmup + generation, warmup
        else:
            stage = "done" if self.done else "exploring", generation, self.settings.generations
        cells = len({placement.cell for placement in self.archive.placements.values()})
        few = min(10, self.archive.cells // 10)
        return Progress(
            phase=stage[0],
            step=stage[1],
            steps=stage[2],
            generation=max(generation, 0),
            evaluations=state.evaluations,
            elites=len(self.archive.elites),
            cells=cells,
            forms=self.archive.count_forms(),
            loss=state.loss,
            collapsed=generation >= 20 and 0 < cells < few and not 0 < len(self.archive.known()) < 10 * few,
        )

    def reconstruct(self, individual: Individual) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        if isinstance(self.settings.descriptor, PictureVae):
            check_fit(to_cells(individual.body), self.settings.size)
        elif individual.fingerprint is None:
            raise InputError(
                "this run's descriptor reads fingerprints, and only a single lasting body has one"
            )
        return self.model.reconstruct(individual)

    def checkpoint(self) -> bytes:
        """All but the elites themselves."""
        return pack(
            self._state.model_copy(update={"model": self.model.state(), "archive": self.archive.state()})
        )

    @classmethod
    def restore(
        cls,
        settings: Settings,
        seed: int,
        checkpoint: bytes,
        elites: Sequence[Individual],
        founders: Sequence[Individual] = (),
        device: str = "auto",
    ) -> Self:
        state = unpack(_State, checkpoint)
        search = cls(_without_lessons(settings), seed, founders, device)
        search.settings, search._starred = settings, state.starred
        search.model.load(state.model)
        search.archive.load(state.archive, elites)
        search._state = state.model_copy(update={"model": {}, "archive": {}})
        return search

    def _rng(self, purpose: int) -> np.random.Generator:
        return np.random.default_rng(
            np.random.SeedSequence(self.seed, spawn_key=(self._state.rounds, purpose))
        )

    def _catalogue(self) -> Lessons:
        self._lessons = self._lessons or Lessons(
            self.settings.size, self.settings.warmup.catalogue_epochs, self.seed
        )
        return self._lessons

    def _candidates(self, rng: np.random.Generator) -> Iterator[Candidate]:
        genomes = () if self._state.rounds < self._state.lessons else self._breed(rng)
        generation = max(self.generation, 0)
        for key, genome in enumerate(genomes, self._state.evaluations):
            yield Candidate(key=key, generation=generation, **genome._asdict())

    def _breed(self, rng: np.random.Generator) -> Iterator[Genome]:
        pool = (self._state.nursery if self.generation < 0 else ()) or self._founders
        kin = self._kin() if self._state.starred and self.archive.elites else []

        def select(count: int) -> list[Individual]:
            if not self.archive.elites:
                return [pool[i] for i in rng.integers(len(pool), size=count)]
            favoured = [kin[i] for i in rng.integers(len(kin), size=count // 2)] if kin else []
            return favoured + self.archive.select(count - len(favoured), rng)

        fresh = 0 if self._founders else self.settings.variation.fresh
        genomes = breed(self.settings, select if pool or self.archive.elites else None, fresh, rng)
        founders = [Genome(one.rule, one.body, "founder", (one.key,)) for one in self._founders]
        return chain(founders, islice(genomes, len(founders), None)) if self.generation == 0 else genomes

    def _kin(self) -> list[Individual]:
        """The elites around the starred founders and the starred elites."""
        starred, pictures = set(self._state.starred), isinstance(self.settings.descriptor, PictureVae)
        known = [*self._founders, *self.archive.elites.values()]
        stars = [one for one in known if one.key in starred and (pictures or one.fingerprint is not None)]
        return self.archive.near(self._describe(stars), _KIN) if stars else []

    def _learn(
        self, newcomers: Sequence[Individual], rng: np.random.Generator
    ) -> tuple[Points, float | None]:
        loss: float | None
        if self._state.rounds < self._state.lessons:
            points, loss = self.model.train(self._catalogue().batch(self._state.rounds), rng)  # type: ignore[attr-defined]
        else:
            points, loss = self.model.learn(newcomers, list(self.archive.elites.values()), rng)
        _check_finite(points, loss or 0)
        return points, loss

    def _describe(self, individuals: Sequence[Individual]) -> Points:
        points = self.model.describe(individuals)
        _check_finite(points)
        return points


def _check_finite(*numbers: Points | float) -> None:
    if not all((np.abs(number) < 1e15).all() for number in numbers):
        raise DivergedError(
            "the VAE diverged: its loss or descriptors are not finite; try a lower descriptor.rate"
        )


def _without_lessons(settings: Settings) -> Settings:
    """So that a run past its pre-training does not need the catalogue."""
    return settings.model_copy(update={"warmup": settings.warmup.model_copy(update={"catalogue_epochs": 0})})


def reconstruct(
    settings: Settings, checkpoint: bytes, individual: Individual
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """What a run's descriptor sees of an individual, and what it recalls."""
    search = Search(_without_lessons(settings), 0, device="cpu")
    search.model.load(unpack(_State, checkpoint).model)
    return search.reconstruct(individual)
