"""Changes to a rule's structure: its kernels, its channels, and which senses which.

Each channel gains and loses a kernel along with the others, since Chan's program takes only rules whose
kernels divide evenly among the channels.
"""

import random
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from leniarium.lenia.pattern import Cells
from leniarium.lenia.resampling import warp
from leniarium.lenia.rule import Kernel, Rule
from leniarium.limits import MAX_KERNELS
from leniarium.search.samplers.patches import companion, radius_for


class Bounds(NamedTuple):
    rings: int
    kernels: int
    """That drive one channel."""
    channels: int


class Wired(NamedTuple):
    kernels: list[Kernel]
    cells: Cells

    def driving(self, channel: int) -> list[Kernel]:
        return [kernel for kernel in self.kernels if kernel.target == channel]


def _any_companion(wired: Wired, target: int, rings: int) -> Kernel:
    """It senses any channel, and expects about the potential that some other kernel finds there."""
    model = random.choice(wired.kernels)
    return companion(model.mu, rings, model.source, target)


def add_kernel(wired: Wired, bounds: Bounds) -> Wired:
    added = [_any_companion(wired, target, bounds.rings) for target in range(len(wired.cells))]
    light = [kernel.model_copy(update={"weight": 0.25}) for kernel in added]
    return wired._replace(kernels=wired.kernels + light)


def drop_kernel(wired: Wired, bounds: Bounds) -> Wired:
    groups = (wired.driving(channel) for channel in range(len(wired.cells)))
    return wired._replace(kernels=[k for group in groups for k in random.sample(group, len(group) - 1)])


def swap_kernel(wired: Wired, bounds: Bounds) -> Wired:
    kernels, at = list(wired.kernels), random.randrange(len(wired.kernels))
    kernels[at] = _any_companion(wired, kernels[at].target, bounds.rings)
    return wired._replace(kernels=kernels)


def rewire(wired: Wired, bounds: Bounds) -> Wired:
    kernels, at = list(wired.kernels), random.randrange(len(wired.kernels))
    others = [channel for channel in range(len(wired.cells)) if channel != kernels[at].source]
    kernels[at] = kernels[at].model_copy(update={"source": random.choice(others)})
    return wired._replace(kernels=kernels)


def add_channel(wired: Wired, bounds: Bounds) -> Wired:
    """A twin of one channel, which takes over some of its senders' work. Drift then tells the two apart."""
    old, new = random.randrange(len(wired.cells)), len(wired.cells)
    twins = [kernel.model_copy(update={"target": new}) for kernel in wired.driving(old)]
    kernels = [
        k.model_copy(update={"source": new}) if k.source == old and random.random() < 0.5 else k
        for k in wired.kernels + twins
    ]
    return Wired(kernels, np.concatenate([wired.cells, wired.cells[old : old + 1]]))


def drop_channel(wired: Wired, bounds: Bounds) -> Wired:
    """Kernels that sensed it sense another."""
    kept = random.sample(range(len(wired.cells)), len(wired.cells) - 1)
    number = {old: new for new, old in enumerate(kept)}
    kernels = [
        k.model_copy(update={"source": number.get(k.source, 0), "target": number[k.target]})
        for k in wired.kernels
        if k.target in number
    ]
    return Wired(kernels, wired.cells[kept])


def restructure(rule: Rule, cells: Cells, bounds: Bounds) -> tuple[Rule, Cells, str]:
    """One change that stays within the bounds, the body to go with it, and the change's name."""
    wired, channels = Wired(list(rule.kernels), cells), len(cells)
    counts = [len(wired.driving(channel)) for channel in range(channels)]
    allowed: dict[Callable[[Wired, Bounds], Wired], bool] = {
        add_kernel: max(counts) < bounds.kernels and sum(counts) + channels <= MAX_KERNELS,
        drop_kernel: min(counts) > 1,
        swap_kernel: True,
        rewire: channels > 1,
        add_channel: channels < bounds.channels and min(counts) > 0 and 2 * sum(counts) <= MAX_KERNELS,
        drop_channel: channels > 1 and min(counts) > 0,
    }
    change = random.choice([change for change, possible in allowed.items() if possible])
    kernels, cells = change(wired, bounds)
    changed = rule.model_copy(update={"kernels": tuple(kernels), "R": float(radius_for(kernels))})
    if changed.R != rule.R:
        cells = warp(cells, min(changed.R / rule.R, 3) * np.eye(2))
    return changed, cells[: changed.channels], change.__name__.replace("_", " ")
