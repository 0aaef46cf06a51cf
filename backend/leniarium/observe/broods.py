"""Patterns that breed: dividers, which part into copies of themselves, and emitters, which shed gliders.

Whenever a body parts, each piece is raised alone. What merely spreads never parts cleanly, or its pieces do
not live to do the same.
"""

import math
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from leniarium.lenia.engines.cpu.life import Fate
from leniarium.lenia.pattern import Cells, Pattern, to_cells, to_grid
from leniarium.lenia.resampling import trim
from leniarium.limits import MAX_WORLD
from leniarium.observe.bodies import ACTIVE, find_bodies
from leniarium.observe.forms import FORM_RADIUS, Fingerprints, fingerprint
from leniarium.observe.measurements import Behaviour, Breeding
from leniarium.observe.traces import Trace, pace, trace
from leniarium.observe.verification import Verdict, roomy_world, verify

GAP = 0.33
"""Pieces that lie this many R apart have parted. Cells that divide stay about half an R from each other."""

_BIRTHS, _DIVISIONS, _EMISSIONS = 6, 2, 3  # births that are followed, and how many prove each kind
_STRIDES = 5, 20  # the fewest and most steps between two looks, which are otherwise T apart
_INFANCY = 8  # looks that a piece must live through alone
_CRUMB = 0.08  # a piece with less than this share of the mass is no child
_LITTER = 4  # the most pieces at one birth
_ALIKE = 2 * FORM_RADIUS  # between the lives of a parent and its copy, which are never quite in step
_HEAVIER = 1.7  # the most that a copy may differ from its parent in mass at birth, as a factor
_WIDEST = 3  # a child, in kernel radii
_FRAMES = 12
_MARKS: dict[Breeding, float] = {"dividing": -0.5, "emitting": -1.0}
"""In a fingerprint's place for speed, so that no breeder has the form of a steady animal."""


class _Birth(NamedTuple):
    parent: Pattern
    steps: int
    children: list[Pattern]


@dataclass(frozen=True)
class Brood:
    behaviour: Behaviour
    fingerprint: Fingerprints
    """Of one body, from its birth until it parts."""
    newborn: Cells
    steps: int
    """From `newborn` until it has parted."""


def pieces_of(cells: Cells, gap: float) -> list[Cells]:
    """The bodies that are no crumbs, heaviest first, each cropped and rounded to 8 bits."""
    from scipy import ndimage

    plane = cells.max(axis=0)
    distance, closest = ndimage.distance_transform_edt(plane < ACTIVE, return_indices=True)
    owners = ndimage.label(distance <= gap / 2)[0][tuple(closest)]
    masses = np.bincount(owners.ravel(), plane.ravel())
    heavy = [body for body in np.argsort(-masses, kind="stable") if masses[body] > _CRUMB * masses.sum()]
    return [to_cells(to_grid(trim(cells * (owners == body)))) for body in heavy]


def _stride(pattern: Pattern) -> int:
    return int(np.clip(round(pattern.rule.T), *_STRIDES))


def has_parted(cells: Cells, R: float) -> bool:
    return bool(0 < find_bodies(cells.max(axis=0), _gap(R), False)[0] < 1 - _CRUMB)


def _gap(R: float) -> float:
    return max(GAP * R, 1.5)


def _is_litter(pieces: list[Cells], cells: Cells, reach: float) -> bool:
    """A few small pieces that make up the whole, and lie side by side, not one around another."""
    widest = max(max(piece.shape[1:]) for piece in pieces)
    return (
        1 < len(pieces) <= _LITTER
        and widest < min(_WIDEST * reach, 0.8 * max(trim(cells).shape[1:]))
        and sum(piece.sum() for piece in pieces) > (1 - 2 * _CRUMB) * cells.sum()
    )


def _survives(pattern: Pattern) -> bool:
    world = roomy_world(pattern)
    world.advance(_INFANCY * _stride(pattern))
    return world.fate != Fate.DEAD


def _outgrows(pattern: Pattern, patience: int) -> bool:
    world = roomy_world(pattern)
    world.advance(patience * _stride(pattern))
    return world.fate == Fate.SPREAD


def _await_birth(pattern: Pattern, patience: int) -> _Birth | Fate:
    """Follow a body until it parts into pieces that live. Otherwise, what became of it."""
    rule, world, stride = pattern.rule, roomy_world(pattern), _stride(pattern)
    due, pause = 0, 1
    for look in range(1, patience + 1):
        cells = world.record(1, stride).frame(0)
        if world.fate != Fate.ALIVE:
            break
        if look >= due and has_parted(cells, rule.R):
            pieces = pieces_of(cells, _gap(rule.R))
            if pieces and _is_litter(pieces, cells, rule.reach):
                children = [child for piece in pieces if _survives(child := Pattern(rule, piece))]
                if len(children) > 1:
                    return _Birth(pattern, look * stride, children)
            due, pause = look + pause, pause + 1  # some bodies have gaps all their lives
    return world.fate


def _life(birth: _Birth) -> tuple[Trace, int]:
    every = max(1, birth.steps // _FRAMES)
    recording = roomy_world(birth.parent).record(max(2, birth.steps // every), every)
    return trace(recording, birth.parent.rule.R), every


def _look(birth: _Birth) -> Fingerprints:
    life, every = _life(birth)
    return fingerprint(life, birth.parent.rule, every)


def _glides(pattern: Pattern) -> bool:
    behaviour = verify(pattern).behaviour
    return behaviour is not None and behaviour.name == "gliding"


def _is_copy(heir: _Birth, birth: _Birth) -> bool:
    ratio = heir.parent.cells.sum() / birth.parent.cells.sum()
    return 1 / _HEAVIER < ratio < _HEAVIER and math.dist(_look(birth), _look(heir)) < _ALIKE


def _raise(birth: _Birth, patience: int) -> tuple[Breeding | None, list[_Birth]]:
    """What kind of birth it was, and the births of its children."""
    fates = [_await_birth(child, patience) for child in birth.children]
    heirs = [fate for fate in fates if isinstance(fate, _Birth)]
    copies = sum(_is_copy(heir, birth) for heir in heirs)
    if copies > 1:
        return "dividing", heirs
    steady = (child for child, fate in zip(birth.children, fates, strict=True) if fate is Fate.ALIVE)
    return "emitting" if copies and any(map(_glides, steady)) else None, heirs


def _prove(first: _Birth, patience: int) -> tuple[Breeding, list[_Birth]] | None:
    """The first birth proves nothing: what was given may be several bodies, or a mere seed."""
    fates = (_await_birth(child, patience) for child in first.children)
    waiting = deque(fate for fate in fates if isinstance(fate, _Birth))
    births: dict[Breeding | None, list[_Birth]] = {"dividing": [], "emitting": [], None: []}
    for _ in range(_BIRTHS):
        if not waiting:
            break
        kind, heirs = _raise(birth := waiting.popleft(), patience)
        births[kind].append(birth)
        waiting.extend(heirs)
        if len(births["dividing"]) == _DIVISIONS:
            return "dividing", births["dividing"]
        if len(births["emitting"]) == _EMISSIONS and not births["dividing"]:
            return "emitting", births["emitting"]
    return None


def find_brood(pattern: Pattern, patience: int = 300) -> Brood | None:
    """Whether a pattern divides or emits, generation after generation.

    Each birth must come within `patience` looks, which are about T steps apart.
    """
    if max(pattern.cells.shape[1:]) >= MAX_WORLD:
        return None
    first = _await_birth(pattern, patience)
    proof = _prove(first, patience) if isinstance(first, _Birth) else None
    # The parts of a steady body might breed if they were alone, so the whole must be seen to grow.
    return _describe(*proof) if proof and _outgrows(pattern, 3 * patience) else None


def may_breed(verdict: Verdict) -> bool:
    """Only a restless animal can pass verification and still breed later."""
    return verdict.behaviour is None or verdict.behaviour.name == "wandering"


def _describe(kind: Breeding, births: list[_Birth]) -> Brood:
    last, rule = births[-1], births[-1].parent.rule
    life, every = _life(last)
    # Lives differ from one generation to the next, so the shape counts for half.
    look = np.mean([_look(birth) for birth in births], axis=0) / 2
    look[1] = _MARKS[kind]
    behaviour = Behaviour(
        name=kind,
        speed=pace(life.centre, float(rule.R), float(rule.T), every),
        period=float(np.mean([birth.steps for birth in births])) / rule.T,
        symmetry=1,
        radius=float(life.radius.mean()) / rule.R,
    )
    return Brood(behaviour, look, last.parent.cells, last.steps)
