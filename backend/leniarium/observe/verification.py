"""Is a pattern a lasting animal?

A turned and enlarged copy must live for 1,000 steps as one steady body. Turning and enlarging remove the
patterns that only the grid holds up.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leniarium.lenia.engines.cpu.life import Fate
from leniarium.lenia.engines.cpu.world import World, start_world
from leniarium.lenia.pattern import Cells, Pattern
from leniarium.lenia.resampling import trim, turned
from leniarium.lenia.rule import Rule
from leniarium.limits import MAX_RADIUS, MAX_WORLD
from leniarium.observe.behaviour import behaviour_of
from leniarium.observe.forms import Fingerprints, fingerprint
from leniarium.observe.measurements import Behaviour
from leniarium.observe.stages import CPU, Stage, Staged
from leniarium.observe.traces import joined

ANGLE, SCALE = 0.646, 1.15
ONE_BODY = 0.95
"""The share of the mass that the largest body must hold."""

_SETTLE, _EVERY, _STRETCHES, _FRAMES = 500, 2, 5, 50  # steps, and then 5 × 50 frames 2 steps apart
_WIDEST = 16  # in R; the catalogue's longest animal spans 15

DIED, SPREAD, SPLIT, UNSTEADY = "died out", "spread without bound", "split apart", "kept growing or fading"
_ENDS = {Fate.DEAD: DIED, Fate.SPREAD: SPREAD}


@dataclass(frozen=True)
class Verdict:
    reason: str | None
    """Why it is not a lasting animal."""
    behaviour: Behaviour | None = None
    fingerprint: Fingerprints | None = None
    body: Cells | None = None
    """The copy's last frame."""
    masses: NDArray[np.float64] | None = None
    """The copy's mass from step 500 on."""
    rule: Rule | None = None
    """The copy's, with its larger R."""

    @property
    def lasting(self) -> bool:
        return self.reason is None


def end_of(world: Staged) -> str | None:
    """How the world's life has ended, if it has."""
    return _ENDS.get(world.fate)


def _room_for(pattern: Pattern) -> tuple[int, int]:
    """A size that the pattern cannot wrap around, and a limit that lets it grow by four kernel radii."""
    reach = pattern.rule.reach
    limit = int(1.25 * max(pattern.cells.shape[1:]) + 4 * reach)
    size = min(1 << int(limit + 3 * reach).bit_length(), MAX_WORLD)
    return size, min(limit, size - 1)


def roomy_world(pattern: Pattern) -> World:
    return start_world(pattern.rule, pattern.cells, *_room_for(pattern))


def verify(
    pattern: Pattern,
    angle: float = ANGLE,
    scale: float = SCALE,
    screen: Callable[[Fingerprints], str | None] | None = None,
    describe: bool = True,
    stage: Stage = CPU,
) -> Verdict:
    """`screen` sees the copy's fingerprint over steps 100 to 300, and may give a reason to stop there.

    Without `describe`, the verdict has no behaviour.
    """
    rule = pattern.rule
    R = max(1, min(round(rule.R * scale), int(MAX_RADIUS * rule.R / rule.reach)))
    if max(trim(pattern.cells).shape[1:]) > _WIDEST * rule.reach:
        return Verdict(SPREAD)
    copy = turned(pattern, angle, R)
    if max(copy.cells.shape[1:]) >= MAX_WORLD:
        return Verdict(SPREAD)
    world = stage.start(copy.rule, copy.cells, *_room_for(copy))

    if screen:
        early = world.record(25, 8, wait=100)
        if reason := end_of(world) or screen(fingerprint(stage.trace(early, copy.rule.R), copy.rule, 8)):
            return Verdict(reason)
    world.advance(_SETTLE - (300 if screen else 0))
    stretches = []
    for _ in range(_STRETCHES):
        recording = world.record(_FRAMES, _EVERY)
        if reason := end_of(world):
            return Verdict(reason)
        stretches.append(stage.trace(recording, copy.rule.R))
        if stretches[-1].unity.min() < ONE_BODY:
            return Verdict(SPLIT if stretches[-1].unity.min() else DIED)
    life = joined(stretches)
    if not 0.8 <= growth_of(life.mass) <= 1.25:
        return Verdict(UNSTEADY)
    behaviour, body = behaviour_of(life, copy.rule, _EVERY) if describe else None, trim(recording.frame(-1))
    return Verdict(None, behaviour, fingerprint(life, copy.rule, _EVERY), body, life.mass, copy.rule)


def growth_of(masses: NDArray[np.float64]) -> float:
    """The mean mass of the later half over that of the earlier."""
    earlier, later = masses.reshape(2, -1).sum(axis=1)
    return float(later / earlier)
