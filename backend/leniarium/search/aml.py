"""The generation loop of AML (Algorithm 3 of Vassbotn 2023). Every other method is it with other parts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from typing import Self

import numpy as np
from numpy.typing import NDArray

from leniarium.errors import InputError
from leniarium.lenia.devices import resolve_device
from leniarium.limits import MAX_SEED
from leniarium.search.breeding import seeded
from leniarium.search.descriptors.model import Points
from leniarium.search.evaluation.batches import evaluate_each
from leniarium.search.evaluation.twins import Twins
from leniarium.search.individual import Candidate, Individual
from leniarium.search.learning import Learner
from leniarium.search.own import Own
from leniarium.search.packing import pack, unpack
from leniarium.search.parents import Parents, succeeded
from leniarium.search.report import Batch, Outcome, Progress, Report
from leniarium.search.settings import Settings
from leniarium.search.state import State

_REJECTS = 4  # reported a generation


class Search:
    """Call `ask`, evaluate the batch anywhere, and `tell` the outcomes, until `done`."""

    def __init__(
        self,
        settings: Settings,
        seed: int,
        founders: Sequence[Individual] = (),
        device: str = "auto",
        *,
        weights: bytes | None = None,
        own: Own | None = None,
    ) -> None:
        """`weights` are another run's, as `weights.weights_of` gives them."""
        self._assemble(settings, seed, founders, device, own or Own())
        if weights is not None:
            self.learner.start_from(weights)
        elif settings.weights_from is not None:
            raise InputError(
                f"weights_from names stored run {settings.weights_from}, and its weights were not given; "
                "in Python, pass an earlier result's as weights="
            )
        lessons = self.learner.lessons.count if settings.needs_catalogue else 0
        self._state = State(lessons=lessons, own=tuple(self._own.functions))

    def _assemble(
        self, settings: Settings, seed: int, founders: Sequence[Individual], device: str, own: Own
    ) -> None:
        if not isinstance(seed, int | np.integer) or not 0 <= seed <= MAX_SEED:
            raise InputError(f"a seed is a whole number from 0 to 2⁶³ − 1, got {seed!r}")
        self.settings, self.seed, self._own = settings, int(seed), own
        self.device = resolve_device(device)
        self.learner = Learner(settings, self.seed, self.device.place, own)
        self.archive = settings.new_archive()
        self.archive.bounds = self.learner.bounds
        self._parents = Parents(settings, founders, self.archive, self.learner)
        self._twins = Twins()
        self._starred: tuple[int, ...] = ()
        self._asked: Batch | None = None
        self._progress: Progress | None = None

    @property
    def generation(self) -> int:
        """Generations done. It is negative until the warm-up is over."""
        return self._state.generation(self.settings)

    @property
    def done(self) -> bool:
        return self._state.is_done(self.settings)

    @property
    def progress(self) -> Progress:
        self._progress = self._progress or self._state.progress(self.settings, self.archive)
        return self._progress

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
            outcome = evaluate_each(self.settings, self.seed, known, candidates, self.device, self._twins)
        self._asked = Batch(seed=self.seed, candidates=tuple(copies), known=known)
        return self.tell([outcome])

    def tell(self, outcomes: Sequence[Outcome]) -> Report:
        """Train, describe and insert."""
        state, archive, rng = self._state, self.archive, self._rng(1)
        candidates, before = self.ask().candidates, dict(archive.placements)
        individuals = [one for outcome in outcomes for one in outcome.individuals]
        newcomers = [self._own.scored(one) for one in individuals if one.rejection is None]
        nursery, rebuilt = state.nursery, False

        loss: float | None
        if state.rounds < state.lessons:
            loss = self.learner.pretrain(state.rounds, rng)
        elif self.generation < 0:
            _, loss = self.learner.learn(newcomers, [], rng)
            nursery = succeeded(nursery, newcomers)[: self.settings.population]
        else:
            points, loss = self.learner.learn(newcomers, list(archive.elites.values()), rng)
            if newcomers or archive.elites:
                self._insert(newcomers, points, rng)
                archive.credit(candidates, [seen for outcome in outcomes for seen in outcome.sightings])
                if rebuilt := self._is_rebuild_due():
                    loss = self._rebuild(bool(before), rng) or loss
                archive.settle(rng)
                nursery = ()

        self._twins.keep([*archive.elites, *(one.key for one in nursery)])
        counts = {"rounds": state.rounds + 1, "evaluations": state.evaluations + len(candidates)}
        news = {"loss": state.loss if loss is None else loss, "starred": self._starred, "nursery": nursery}
        self._state, self._asked, self._progress = state.model_copy(update=counts | news), None, None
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

    def reconstruct(self, individual: Individual) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return self.learner.reconstruct(individual)

    def checkpoint(self) -> bytes:
        """All but the elites themselves."""
        arrays = {"model": self.learner.model.state(), "archive": self.archive.state()}
        return pack(self._state.model_copy(update=arrays))

    @classmethod
    def restore(
        cls,
        settings: Settings,
        seed: int,
        checkpoint: bytes,
        elites: Sequence[Individual],
        founders: Sequence[Individual] = (),
        device: str = "auto",
        *,
        own: Own | None = None,
    ) -> Self:
        state, search, own = unpack(State, checkpoint), cls.__new__(cls), own or Own()
        if state.own != tuple(own.functions):
            parts = " and ".join(state.own) or "no part"
            raise InputError(f"this search was made with {parts} of your own, and needs the same to go on")
        search._assemble(settings, seed, founders, device, own)
        search.learner.model.load(state.model)
        search.archive.load(state.archive, elites)
        search._state, search._starred = state.model_copy(update={"model": {}, "archive": {}}), state.starred
        return search

    def _rng(self, purpose: int) -> np.random.Generator:
        return np.random.default_rng(
            np.random.SeedSequence(self.seed, spawn_key=(self._state.rounds, purpose))
        )

    def _candidates(self, rng: np.random.Generator) -> Iterator[Candidate]:
        state, generation = self._state, max(self.generation, 0)
        genomes = () if state.rounds < state.lessons else self._parents.offspring(state, rng)
        for key, genome in enumerate(genomes, state.evaluations):
            yield Candidate(key=key, generation=generation, **genome._asdict())

    def _insert(self, newcomers: Sequence[Individual], points: Points, rng: np.random.Generator) -> None:
        """An empty archive is first laid out around its newcomers, and the last of the warm-up."""
        if not self.archive.elites:
            nursery = [self.learner.describe(self._state.nursery)] if self._state.nursery else []
            self.archive.lay_out(np.concatenate([points, *nursery]), rng)
        self.archive.check(points)
        self.archive.insert(newcomers, points)

    def _is_rebuild_due(self) -> bool:
        period = self.settings.refresh if self.archive.bounds is None else 0
        refreshing = period > 0 and self.generation % period == 0
        return self.generation in self.settings.rebuilds or refreshing or self.archive.outgrown()

    def _rebuild(self, stale: bool, rng: np.random.Generator) -> float | None:
        """Gives the loss, if the descriptor trained. An archive that was laid out just now is not `stale`."""
        elites = list(self.archive.elites.values())
        loss = self.learner.refit(elites, rng) if stale else None
        points = self.learner.describe(elites)
        if stale and self.archive.bounds is None:
            self.archive.lay_out(points, rng)
        self.archive.rebuild(points)
        return loss


def reconstruct(
    settings: Settings, checkpoint: bytes, individual: Individual
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """What a run's descriptor sees of an individual, and what it recalls."""
    learner = Learner(settings, 0, "cpu", Own())
    learner.model.load(unpack(State, checkpoint).model)
    return learner.reconstruct(individual)
