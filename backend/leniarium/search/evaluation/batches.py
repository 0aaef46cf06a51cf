"""Evaluate a batch on every core, or on a device."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from leniarium.lenia.cores import on_every_core
from leniarium.lenia.devices import Device, resolve_device
from leniarium.lenia.engines.cpu.world import start_world
from leniarium.lenia.pattern import Pattern, to_cells
from leniarium.observe.forms import FINGERPRINT_SIZE, Fingerprints, cover, fingerprint, nearest
from leniarium.observe.moments import moments
from leniarium.observe.richness import distinct_channels
from leniarium.observe.stages import CPU, Stage
from leniarium.observe.traces import trace
from leniarium.search.breeding import seeded
from leniarium.search.evaluation.appraisal import appraise
from leniarium.search.evaluation.ladder import climb
from leniarium.search.evaluation.measuring import Grown, Measured, individual_of, measured
from leniarium.search.evaluation.plain import grow
from leniarium.search.evaluation.screening import screen
from leniarium.search.evaluation.twins import Twins
from leniarium.search.gate import Gate, Known
from leniarium.search.individual import Candidate, Individual
from leniarium.search.report import Batch, Outcome, Sighting
from leniarium.search.samplers import PatchSampler
from leniarium.search.settings import Settings
from leniarium.search.trials import Ladder, Plain, Screen
from leniarium.search.variation.drift import drift


class _Attempt(NamedTuple):
    candidate: Candidate
    grown: Grown | Measured | str
    sighting: Sighting | None = None


def _attempts_under(
    settings: Settings, known: Fingerprints, twins: Twins
) -> Callable[[Stage, Candidate], _Attempt]:
    trial, size, steps = settings.evaluation, settings.size, settings.steps

    def live(candidate: Candidate) -> Measured | str:
        grown = grow(candidate, size, steps)
        return grown if isinstance(grown, str) else measured(grown, candidate.rule.R)

    if isinstance(trial, Plain):
        return lambda _, candidate: _Attempt(candidate, twins.life_of(candidate, live))
    if isinstance(trial, Screen):
        return lambda stage, candidate: _Attempt(candidate, screen(candidate, size, steps, stage))
    forms = Known.under(trial).plus(known)

    def attempt(stage: Stage, candidate: Candidate) -> _Attempt:
        gate = Gate(forms)
        candidate, grown = climb(candidate, size, steps, gate, trial, stage)
        return _Attempt(candidate, grown, None if gate.met is None else (gate.met, candidate.rule))

    return attempt


def evaluate(settings: Settings, batch: Batch, device: str = "cpu") -> Outcome:
    """Grow and measure a batch, or a chunk of one."""
    return evaluate_each(settings, batch.seed, batch.known, batch.candidates, resolve_device(device), Twins())


def evaluate_each(
    settings: Settings,
    seed: int,
    known: Fingerprints,
    candidates: Iterable[Candidate],
    device: Device,
    twins: Twins,
) -> Outcome:
    """`evaluate` for candidates that are still being made."""
    trial, size, steps = settings.evaluation, settings.size, settings.steps
    attempt = _attempts_under(settings, known, twins)

    def conclude(tried: _Attempt) -> tuple[Individual | None, Sighting | None]:
        if isinstance(tried.grown, str):
            return None, tried.sighting
        return individual_of(tried.candidate, tried.grown, settings.fitness, seed), tried.sighting

    if not device.batched:
        results = on_every_core(lambda candidate: conclude(attempt(CPU, candidate)), candidates)
    elif isinstance(trial, Plain):
        from leniarium.search.evaluation.plain_on_device import grow_all

        batch = list(candidates)
        results = on_every_core(conclude, map(_Attempt, batch, grow_all(batch, size, steps, device)))
    else:
        from leniarium.observe.device.stage import DeviceStage

        stage = DeviceStage(device)

        def judge(candidate: Candidate) -> tuple[Individual | None, Sighting | None]:
            tried = attempt(stage, candidate)
            return conclude(tried) if isinstance(tried.grown, str) else stage.aside(lambda: conclude(tried))

        results = stage.run(judge, candidates, size)
    return Outcome(
        individuals=tuple(result for result, _ in results if result),
        sightings=tuple(sighting for _, sighting in results if sighting),
    )


def warm_up() -> None:
    """Compile all that a search needs, or load it from disk."""
    rng = np.random.default_rng(0)
    with seeded(rng):
        genome = PatchSampler().sample(rng, 256)
    cells, blank = to_cells(genome.start), np.zeros((1, FINGERPRINT_SIZE), np.float32)
    appraise(Pattern(genome.rule, cells))
    fingerprint(trace(start_world(genome.rule, cells, 256).record(2, 1), genome.rule.R), genome.rule, 1)
    moments(cells[0])
    distinct_channels(cells)
    trial = Ladder(retries=0)
    gate = Gate(Known.under(trial).plus(blank))
    climb(Candidate(key=1, generation=0, **genome._asdict()), 256, 150, gate, trial)
    gate.bars(blank[0])
    drift(genome.rule)
    nearest(blank, blank[cover(blank)])
