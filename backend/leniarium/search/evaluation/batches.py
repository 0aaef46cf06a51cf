"""Evaluate a batch on every core."""

from collections.abc import Iterable

import numpy as np

from leniarium.lenia.cores import on_every_core
from leniarium.lenia.engines.cpu.world import start_world
from leniarium.lenia.pattern import Pattern, to_cells
from leniarium.observe.forms import FINGERPRINT_SIZE, FORM_RADIUS, Fingerprints, cover, fingerprint, nearest
from leniarium.observe.moments import moments
from leniarium.observe.richness import distinct_channels
from leniarium.observe.traces import trace
from leniarium.search.breeding import seeded
from leniarium.search.evaluation.appraisal import appraise
from leniarium.search.evaluation.ladder import climb
from leniarium.search.evaluation.measuring import individual_of
from leniarium.search.evaluation.plain import grow
from leniarium.search.evaluation.screening import screen
from leniarium.search.gate import Gate, weighed
from leniarium.search.individual import Candidate, Individual
from leniarium.search.report import Batch, Outcome, Sighting
from leniarium.search.samplers import PatchSampler
from leniarium.search.settings import Settings
from leniarium.search.trials import Ladder, Screen
from leniarium.search.variation.drift import drift


def evaluate(settings: Settings, batch: Batch) -> Outcome:
    """Grow and measure a batch, or a chunk of one, on this machine's CPU."""
    return evaluate_each(settings, batch.seed, batch.known, batch.candidates)


def evaluate_each(
    settings: Settings, seed: int, known: Fingerprints, candidates: Iterable[Candidate]
) -> Outcome:
    """`evaluate` for candidates that are still being made."""
    trial, known = settings.evaluation, np.require(known, np.float32, ["C", "W"])

    def judge(candidate: Candidate) -> tuple[Individual | str, Sighting | None]:
        sighting = None
        if isinstance(trial, Ladder):
            gate = Gate(known, trial.novelty * FORM_RADIUS)
            candidate, grown = climb(candidate, settings.size, settings.steps, gate, trial)
            sighting = None if gate.met is None else (gate.met, candidate.rule)
        else:
            grown = (screen if isinstance(trial, Screen) else grow)(candidate, settings.size, settings.steps)
        if isinstance(grown, str):
            return grown, sighting
        return individual_of(candidate, grown, settings.fitness, seed), sighting

    results = on_every_core(judge, candidates)
    return Outcome(
        individuals=tuple(result for result, _ in results if isinstance(result, Individual)),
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
    climb(
        Candidate(key=1, generation=0, **genome._asdict()),
        256,
        150,
        Gate(weighed(blank), 1.0),
        Ladder(retries=0),
    )
    Gate(blank, 1.0).bars(blank[0])
    drift(genome.rule)
    nearest(blank, blank[cover(blank)])
