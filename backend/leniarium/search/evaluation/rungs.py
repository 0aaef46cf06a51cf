"""The ladder's lower rungs, where nearly every candidate ends.

On a CPU they run as one compiled call, free of the GIL. On a `device` the same functions run as Python.
"""

import math
from enum import IntEnum
from typing import Any

import numpy as np

from leniarium.lenia.compilation import compiled, either
from leniarium.lenia.engines.cpu.life import Fate, live
from leniarium.lenia.engines.cpu.world import blank_recording, create
from leniarium.observe.forms import FINGERPRINT_SIZE, measure_fingerprint
from leniarium.observe.richness import distinct_channels
from leniarium.observe.stages import CPU, Stage, Staged
from leniarium.observe.traces import trace
from leniarium.search.evaluation.measuring import Grown
from leniarium.search.gate import meet
from leniarium.search.individual import Candidate
from leniarium.search.variation.drift import bounded_sigma

LAST_STEPS = 2
"""Left for `finish`."""

_EVERY = 5  # steps between frames
_RUNGS = ((0.2, 4, 1.0), (0.45, 6, 0.27), (1.0, 16, 0.27))
"""For each: the share of the steps, the frames that are looked at, and the widest gap in a body, in R.

Gliders that fly side by side within R count as one body in a census. The narrow gap keeps such flocks out.
"""
_NUDGE = 0.14  # the step in log σ before a second try; after a later rung it is halved


class End(IntEnum):
    PASSED = 0
    DIED = 1
    SPREAD = 2
    SPLIT = 3
    KNOWN = 4
    PLAIN = 5


@either
def _record(device: Any, world: Any, frames: int, wait: int) -> Any:
    """The recording, and the world's fate. Numba compiles only the branches where `device` is None."""
    if device is not None:
        return world.record(frames, _EVERY, wait), world.fate
    recording = blank_recording(world, frames)
    live(world, wait, _EVERY, recording.boxes, recording.cells)
    return recording, world.state[0].fate


@either
def _last_frame(device: Any, recording: Any) -> Any:
    if device is not None:
        return recording.frame(-1)
    _, _, height, width, at = recording.boxes[-1]
    last = recording.cells[at : at + recording.channels * height * width]
    return last.reshape(recording.channels, height, width)


@either
def _attempt(
    device: Any, world: Any, R: float, T: float, steps: int, channels: int, known: Any, haste: float
) -> Any:
    """How it ended and on which rung, the known form that it met or -1, and its last fingerprint."""
    age, look = 0, np.zeros(FINGERPRINT_SIZE, np.float32)
    for rung in range(len(_RUNGS)):
        share, frames, gap = _RUNGS[rung]
        end = int(share * steps) - LAST_STEPS
        recording, fate = _record(device, world, frames, end - frames * _EVERY - age)
        age, gap = end, max(gap * R, 1.5)
        if fate == Fate.DEAD:
            return End.DIED.value, rung, -1, look
        if fate == Fate.SPREAD:
            return End.SPREAD.value, rung, -1, look
        if channels > 1 and distinct_channels(_last_frame(device, recording)).sum() < channels:
            return End.PLAIN.value, rung, -1, look
        life = trace(recording, gap) if device is None else device.trace(recording, gap)
        if life.unity.min() < 0.9:
            return End.SPLIT.value, rung, -1, look
        look = measure_fingerprint(life, R, T, _EVERY)
        met = meet(look, known, haste)
        if met >= 0:
            return End.KNOWN.value, rung, met, look
    return End.PASSED.value, len(_RUNGS), -1, look


@either
def _screen(
    device: Any,
    start: Any,
    R: float,
    T: float,
    steps: int,
    retries: int,
    channels: int,
    known: Any,
    haste: float,
) -> Any:
    """Animals live between dying out and spreading, so one that does either is tried again with σ moved the
    other way.
    """
    plans, first, weights, cells, size, limit = start
    kernels, factor, nudge = first.copy(), 1.0, 0.0
    while True:
        if device is None:
            world = create(plans, kernels, weights, cells, size, limit)
        else:
            world = device.create((kernels, weights), cells, size, limit)
        end, rung, met, look = _attempt(device, world, R, T, steps, channels, known, haste)
        if not retries or end not in (End.DIED.value, End.SPREAD.value):
            return end, met, factor, look, world
        wanted = _NUDGE if end == End.DIED else -_NUDGE
        nudge = wanted if not nudge else nudge if nudge * wanted > 0 else -nudge / 2
        factor, retries = factor * math.exp(nudge * 0.5**rung), retries - 1
        for k in range(len(kernels)):
            kernels[k]["sigma"] = bounded_sigma(first[k]["sigma"] * factor)


@compiled
def _screen_compiled(
    start: Any, R: float, T: float, steps: int, retries: int, channels: int, known: Any, haste: float
) -> Any:
    return _screen(None, start, R, T, steps, retries, channels, known, haste)


def screen(stage: Stage, *arguments: Any) -> Any:
    """Takes those of `_screen`: `start` holds the arguments of `create`, and `channels` is how many must be
    distinct. Gives the end, the form met, the factor on σ, the fingerprint and the world.
    """
    return _screen_compiled(*arguments) if stage is CPU else _screen(stage, *arguments)


def limit_for(candidate: Candidate, size: int) -> int:
    """The widest that its life may grow before it has spread, in cells."""
    reach, extent = candidate.rule.reach, max(candidate.start.shape[1:])
    return int(min(max(extent + 1.2 * reach, 3.3 * reach), max(size - 3 * reach, size / 2)))


def finish(world: Staged) -> Grown:
    """Take the `LAST_STEPS`, and keep the last two worlds."""
    world.advance(LAST_STEPS - 1)
    previous = world.cells()
    world.advance(1)
    return Grown(world.age, previous, world.cells())
