"""How much of a rule of several kernels and channels an animal really uses."""

import math
from typing import Any, NamedTuple

import numpy as np

from leniarium.lenia.compilation import compiled
from leniarium.lenia.pattern import Pattern
from leniarium.observe.forms import FORM_RADIUS, Fingerprints, fingerprint
from leniarium.observe.traces import trace
from leniarium.observe.verification import end_of, roomy_world

_EMPTY = 0.15  # a channel with less than this share of the fullest one's mass
_COPY = 0.9  # two channels that share more than this of their mass, once both are scaled to 1
_WAIT, _FRAMES, _EVERY = 100, 20, 5


class Richness(NamedTuple):
    kernels: int
    """Those without which it loses its form."""
    channels: int
    """Those that are neither empty nor copies, and that such a kernel couples; or else 1."""


@compiled
def distinct_channels(cells: Any) -> Any:
    """For each channel: it is not empty, and no copy of an earlier one."""
    planes = cells.reshape(len(cells), -1)
    masses = np.zeros(len(planes), np.float32)
    for channel, plane in enumerate(planes):
        for value in plane:
            masses[channel] += value
    distinct = masses > _EMPTY * masses.max()
    for a in range(len(planes)):
        for b in range(a):
            if distinct[a] and distinct[b]:
                shared = np.float32(0)
                for i in range(planes.shape[1]):
                    shared += min(planes[a, i] * masses[b], planes[b, i] * masses[a])
                distinct[a] = shared <= _COPY * masses[a] * masses[b]
    return distinct


def _look(pattern: Pattern) -> Fingerprints | None:
    world = roomy_world(pattern)
    recording = world.record(_FRAMES, _EVERY, _WAIT)
    return None if end_of(world) else fingerprint(trace(recording, pattern.rule.R), pattern.rule, _EVERY)


def _without(pattern: Pattern, index: int) -> Pattern:
    kernels = list(pattern.rule.kernels)
    kernels[index] = kernels[index].model_copy(update={"weight": 0.0})
    return Pattern(pattern.rule.model_copy(update={"kernels": tuple(kernels)}), pattern.cells)


def richness_of(pattern: Pattern) -> Richness:
    """Take each kernel away from a grown animal in turn, and see what is left after 200 steps."""
    kernels = pattern.rule.kernels
    if len(kernels) == 1 or (whole := _look(pattern)) is None:
        return Richness(1, 1)
    distinct = distinct_channels(pattern.cells)

    def matters(index: int) -> bool:
        look = _look(_without(pattern, index))
        return look is None or math.dist(look, whole) > FORM_RADIUS

    needed = [kernel for i, kernel in enumerate(kernels) if distinct[kernel.target] and matters(i)]
    links = [(k.source, k.target) for k in needed if k.source != k.target and distinct[k.source]]
    return Richness(max(1, len(needed)), max(1, len({channel for link in links for channel in link})))
