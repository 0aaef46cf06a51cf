"""A ladder of ever dearer tests, which only a new lasting animal climbs to the top."""

import math
from functools import partial

import numpy as np

from leniarium.lenia.engines.cpu.plans import PLANS
from leniarium.lenia.engines.cpu.world import tabulate
from leniarium.lenia.pattern import Pattern, to_cells, to_grid
from leniarium.observe.broods import has_parted
from leniarium.observe.centring import body_of
from leniarium.observe.forms import FORM_RADIUS, Fingerprints
from leniarium.observe.richness import richness_of
from leniarium.observe.stages import CPU, Stage
from leniarium.observe.verification import DIED, SPLIT, SPREAD, UNSTEADY, Verdict, end_of, growth_of, verify
from leniarium.search.evaluation.breeders import raise_brood
from leniarium.search.evaluation.measuring import Grown
from leniarium.search.evaluation.rungs import End, finish, limit_for, screen
from leniarium.search.gate import KNOWN, Gate
from leniarium.search.individual import Candidate
from leniarium.search.trials import Ladder
from leniarium.search.variation.bodies import HEIR
from leniarium.search.variation.drift import widened

FICKLE = "changed its form when turned and enlarged"
PLAIN = "left a kernel or a channel unused"

_REASONS = {
    End.PASSED: None,
    End.DIED: DIED,
    End.SPREAD: SPREAD,
    End.SPLIT: SPLIT,
    End.KNOWN: KNOWN,
    End.PLAIN: PLAIN,
}
_COPIES = ((0.43, 1.15), (1.9, 1.22), (3.7, 1.1), (5.3, 1.15))
"""Angles and scales, none of them the census's own."""
_WAVER, _CREEP = 0.01, 0.04  # of the mass: its deviation, and its gain or loss over 250 steps
_SHOWN, _SHOWN_LATE = 499, 23  # one reject in so many is kept for people to look at


def climb(
    candidate: Candidate, size: int, steps: int, gate: Gate, trial: Ladder, stage: Stage = CPU
) -> tuple[Candidate, Grown | str]:
    """The candidate as it was last tried, and what it became or why it was dropped."""
    rule, limit = candidate.rule, limit_for(candidate, size)
    if max(candidate.start.shape[1:]) > limit:
        return candidate, SPREAD
    if len(rule.kernels) < trial.kernels or rule.channels < trial.channels:
        return candidate, PLAIN

    def as_breeder(suspect: bool) -> tuple[Candidate, Grown | str] | None:
        return stage.aside(partial(raise_brood, candidate, size, gate)) if trial.broods and suspect else None

    if found := as_breeder(candidate.origin == HEIR):
        return found
    kernels, weights = tabulate(rule, size)
    if len(kernels) > 1 and not weights.any(axis=(1, 2)).all():  # one that covers no cell cannot be exported
        return candidate, PLAIN
    start = PLANS, kernels, weights, to_cells(np.ascontiguousarray(candidate.start)), size, limit
    demands = trial.retries, rule.channels if trial.channels > 1 else 1, gate.known, trial.haste
    # A device may see too late that a world has spread, and a reject that is shown must replay exactly.
    shown = candidate.key % _SHOWN == 0
    end, met, factor, look, world = screen(CPU if shown else stage, start, rule.R, rule.T, steps, *demands)
    reason, gate.met = _REASONS[end], met if met >= 0 else None
    parted = trial.broods and reason in (SPLIT, SPREAD) and has_parted(world.record(1, 0).frame(0), rule.R)
    if factor != 1 and (shown or parted or reason in (None, KNOWN)):
        candidate = candidate.model_copy(update={"rule": widened(rule, factor)})
    if reason:
        return as_breeder(parted) or (
            candidate,
            finish(world)._replace(rejection=reason) if shown else reason,
        )

    grown = finish(world)
    body = Pattern(candidate.rule, to_cells(to_grid(body_of(grown.world))))
    verdict = _confirm(body, look, gate, trial, stage)
    if reason := end_of(world) or verdict.reason:
        reject = reason if candidate.key % _SHOWN_LATE else grown._replace(rejection=reason)
        return as_breeder(reason in (SPLIT, SPREAD)) or (candidate, reject)
    return candidate, grown._replace(behaviour=verdict.behaviour, fingerprint=verdict.fingerprint)


def _is_plain(pattern: Pattern, trial: Ladder) -> bool:
    if trial.kernels == trial.channels == 1:
        return False
    richness = richness_of(pattern)
    return richness.kernels < trial.kernels or richness.channels < trial.channels


def _confirm(pattern: Pattern, look: Fingerprints, gate: Gate, trial: Ladder, stage: Stage) -> Verdict:
    """Verify copies of a body whose own fingerprint is `look`. They must all last, as the same form."""

    def differs(early: Fingerprints) -> str | None:
        return FICKLE if math.dist(early, look) > 1.5 * FORM_RADIUS else gate.bars(early)

    first = verify(pattern, *_COPIES[0], screen=differs, stage=stage)
    if first.masses is None or first.fingerprint is None:
        return first
    if reason := gate.bars(first.fingerprint):
        return Verdict(reason)
    if abs(growth_of(first.masses) - 1) > _CREEP:
        return Verdict(UNSTEADY)
    if stage.aside(partial(_is_plain, pattern, trial)):
        return Verdict(PLAIN)
    copies = _COPIES[1 : None if first.masses.std() > _WAVER * first.masses.mean() else trial.copies]
    for again in stage.map(lambda copy: verify(pattern, *copy, describe=False, stage=stage), copies):
        if again.fingerprint is None:
            return again
        if math.dist(again.fingerprint, first.fingerprint) > FORM_RADIUS:
            return Verdict(FICKLE)
    return first
