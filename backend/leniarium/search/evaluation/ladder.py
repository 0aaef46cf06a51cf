"""A ladder of ever dearer tests, which only a new lasting animal climbs to the top."""

import math

import numpy as np

from leniarium.lenia.engines.cpu.plans import PLANS
from leniarium.lenia.engines.cpu.world import World, tabulate
from leniarium.lenia.pattern import Pattern, to_cells, to_grid
from leniarium.observe.centring import body_of
from leniarium.observe.forms import FORM_RADIUS, Fingerprints
from leniarium.observe.verification import DIED, SPLIT, SPREAD, UNSTEADY, Verdict, end_of, growth_of, verify
from leniarium.search.evaluation.measuring import Grown
from leniarium.search.evaluation.rungs import End, screen
from leniarium.search.gate import KNOWN, Gate
from leniarium.search.individual import Candidate
from leniarium.search.variation.drift import widened

FICKLE = "changed its form when turned and enlarged"

_REASONS = {End.PASSED: None, End.DIED: DIED, End.SPREAD: SPREAD, End.SPLIT: SPLIT, End.KNOWN: KNOWN}
_COPIES = ((0.43, 1.15), (1.9, 1.22), (3.7, 1.1), (5.3, 1.15))
"""Angles and scales, none of them the census's own. An animal whose mass wavers must pass all, others two."""
_WAVER, _CREEP = 0.01, 0.04  # of the mass: its deviation, and its gain or loss over 250 steps
_SHOWN, _SHOWN_LATE = 499, 23  # one reject in so many is kept for people to look at


def climb(
    candidate: Candidate, size: int, steps: int, gate: Gate, retries: int
) -> tuple[Candidate, Grown | str]:
    """The candidate as it was last tried, and what it became or why it was dropped."""
    rule, reach, extent = candidate.rule, candidate.rule.reach, max(candidate.start.shape[1:])
    limit = int(min(max(extent + 1.2 * reach, 3.3 * reach), max(size - 3 * reach, size / 2)))
    if extent > limit:
        return candidate, SPREAD
    start = PLANS, *tabulate(rule, size), to_cells(np.ascontiguousarray(candidate.start)), size, limit
    end, met, factor, look, world = screen(start, rule.R, rule.T, steps, retries, gate.known, gate.radius)
    reason, shown, gate.met = _REASONS[end], candidate.key % _SHOWN == 0, met if met >= 0 else None
    if factor != 1 and (shown or reason in (None, KNOWN)):
        candidate = candidate.model_copy(update={"rule": widened(rule, factor)})
    if reason:
        return candidate, _stop(world)._replace(rejection=reason) if shown else reason

    grown = _stop(world)
    verdict = _confirm(Pattern(candidate.rule, to_cells(to_grid(body_of(grown.world)))), look, gate)
    if reason := end_of(world) or verdict.reason:
        return candidate, reason if candidate.key % _SHOWN_LATE else grown._replace(rejection=reason)
    return candidate, grown._replace(behaviour=verdict.behaviour, fingerprint=verdict.fingerprint)


def _stop(world: World) -> Grown:
    world.advance(1)
    previous = world.cells()
    world.advance(1)
    return Grown(world.age, previous, world.cells())


def _confirm(pattern: Pattern, look: Fingerprints, gate: Gate) -> Verdict:
    """Verify copies of a body whose own fingerprint is `look`. They must all last, as the same form."""

    def differs(early: Fingerprints) -> str | None:
        return FICKLE if math.dist(early, look) > 1.5 * FORM_RADIUS else gate.bars(early)

    first = verify(pattern, *_COPIES[0], screen=differs)
    if first.masses is None or first.fingerprint is None:
        return first
    if reason := gate.bars(first.fingerprint):
        return Verdict(reason)
    if abs(growth_of(first.masses) - 1) > _CREEP:
        return Verdict(UNSTEADY)
    for angle, scale in _COPIES[1 : None if first.masses.std() > _WAVER * first.masses.mean() else 2]:
        again = verify(pattern, angle, scale, describe=False)
        if again.fingerprint is None:
            return again
        if math.dist(again.fingerprint, first.fingerprint) > FORM_RADIUS:
            return Verdict(FICKLE)
    return first
