"""A ladder of ever dearer tests, which only a new lasting animal climbs to the top."""

import math

from leniarium.lenia.engines.cpu.world import World
from leniarium.lenia.pattern import Cells, Pattern, to_cells, to_grid
from leniarium.observe.centring import body_of
from leniarium.observe.forms import FORM_RADIUS, Fingerprints, fingerprint
from leniarium.observe.traces import trace
from leniarium.observe.verification import DIED, SPLIT, SPREAD, UNSTEADY, Verdict, end_of, growth_of, verify
from leniarium.search.evaluation.measuring import Grown
from leniarium.search.gate import Gate
from leniarium.search.individual import Candidate
from leniarium.search.variation.drift import widened

FICKLE = "changed its form when turned and enlarged"

_EVERY = 5  # steps between frames
_RUNGS = ((0.2, 4, 1.0), (0.45, 6, 0.27), (1, 16, 0.27))
"""For each: the share of the steps, the frames that are looked at, and the widest gap in a body, in R.

Gliders that fly side by side within R count as one body in a census. The narrow gap keeps such flocks out.
"""
_COPIES = ((0.43, 1.15), (1.9, 1.22), (3.7, 1.1), (5.3, 1.15))
"""Angles and scales, none of them the census's own. An animal whose mass wavers must pass all, others two."""
_WAVER, _CREEP = 0.01, 0.04  # of the mass: its deviation, and its gain or loss over 250 steps
_NUDGE = 0.14  # the step in log σ before a second try
_SHOWN, _SHOWN_LATE = 499, 23  # one reject in so many is kept for people to look at


def climb(
    candidate: Candidate, size: int, steps: int, gate: Gate, retries: int
) -> tuple[Candidate, Grown | str]:
    """The candidate as it was last tried, and what it became or why it was dropped.

    Animals live between dying out and spreading, so one that does either early is tried again with σ moved
    the other way.
    """
    nudge, cells = 0.0, to_cells(candidate.start)
    for left in reversed(range(retries + 1)):
        result, early = _attempt(candidate, cells, size, steps, gate)
        reason = result if isinstance(result, str) else result.rejection
        if not (left and early and reason in (DIED, SPREAD)):
            break
        wanted = _NUDGE if reason == DIED else -_NUDGE
        nudge = wanted if not nudge else nudge if nudge * wanted > 0 else -nudge / 2
        candidate = candidate.model_copy(update={"rule": widened(candidate.rule, math.exp(nudge * early))})
    return candidate, result


def _attempt(
    candidate: Candidate, cells: Cells, size: int, steps: int, gate: Gate
) -> tuple[Grown | str, float]:
    """Also how early it ended: 1 on the first rung, half that on each later one, and 0 past the last."""
    rule, reach, extent = candidate.rule, candidate.rule.reach, max(candidate.start.shape[1:])
    limit = int(min(max(extent + 1.2 * reach, 3.3 * reach), max(size - 3 * reach, size / 2)))
    if extent > limit:
        return SPREAD, 0
    world, age = World(rule, cells, size, limit), 0
    for rung, (share, frames, gap) in enumerate(_RUNGS):
        wait = int(share * steps) - 2 - frames * _EVERY - age
        recording, age = world.record(frames, _EVERY, wait), age + wait + frames * _EVERY
        if not (reason := end_of(world)):
            life = trace(recording, max(gap * rule.R, 1.5))
            look = fingerprint(life, rule, _EVERY)
            reason = SPLIT if min(life.unity.tolist()) < 0.9 else gate.bars(look)
        if reason:
            return reason if candidate.key % _SHOWN else _stop(world)._replace(rejection=reason), 0.5**rung

    grown = _stop(world)
    verdict = _confirm(Pattern(rule, to_cells(to_grid(body_of(grown.world)))), look, gate)
    if reason := end_of(world) or verdict.reason:
        return reason if candidate.key % _SHOWN_LATE else grown._replace(rejection=reason), 0
    return grown._replace(behaviour=verdict.behaviour, fingerprint=verdict.fingerprint), 0


def _stop(world: World) -> Grown:
    world.advance(1)
    previous = world.cells()
    world.advance(1)
    return Grown(world.age, previous, world.cells())


def _confirm(pattern: Pattern, look: Fingerprints, gate: Gate) -> Verdict:
    """Verify copies of a body whose own fingerprint is `look`. They must all last, as the same form."""

    def screen(early: Fingerprints) -> str | None:
        return FICKLE if math.dist(early, look) > 1.5 * FORM_RADIUS else gate.bars(early)

    first = verify(pattern, *_COPIES[0], screen=screen)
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
