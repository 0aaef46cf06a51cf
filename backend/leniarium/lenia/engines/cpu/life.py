"""The compiled loop that steps a world, moves its window, and records it."""

from enum import IntEnum
from typing import Any

import numpy as np

from leniarium.lenia.compilation import compiled, inlined, inner
from leniarium.lenia.engines.cpu.step import step, tune
from leniarium.lenia.engines.cpu.window import copy_box, fit, follow, pad, project


class Fate(IntEnum):
    ALIVE = 0
    DEAD = 1
    """Empty for good."""
    FROZEN = 2
    """A step changed nothing, so none ever will."""
    SPREAD = 3
    """Its box outgrew the limit that it was given, and it was stepped no further."""


STATE = np.dtype([(name, np.int64) for name in ("size", "limit", "windowed", "age", "side", "fate")])

_SLACK = 4  # cells of room for the box to grow in a new window
_SHRINK_EVERY = 16


@inlined
def _planes(world: Any) -> Any:
    """The cells [side, channel], the spectra, the kernels' gains, and a plane of scratch."""
    planes, channels, count = world.planes, world.kernels[-1].target + 1, len(world.kernels)
    sides = planes[:channels], planes[channels : 2 * channels]
    return sides, planes[2 * channels : -count - 1], planes[-count - 1 : -1], planes[-1]


@inner
def _reframe(world: Any, box: Any, slacks: Any) -> None:
    """Put `box` in a new window, with `slacks` cells of room along each axis."""
    state, axes, plans = world.state[0], world.axes, world.plans
    sides, _, gains, scratch = _planes(world)
    for i in range(2):
        extent = axes[i].extent if state.windowed else state.size
        axes[i].plan, axes[i].period = fit(plans, extent, slacks[i], world.weights.shape[1] - 1, state.size)
        axes[i].origin = axes[i].first
    down, across = plans[axes[0].plan], plans[axes[1].plan]
    for plane in sides[state.side]:
        for i in range(down.length * across.length):
            plane[i] = 0
    copy_box(sides[state.side], axes, down.length, box, True)
    tune(world.weights, gains, scratch, down, across)


@inner
def begin(world: Any, box: Any) -> None:
    _reframe(world, box, (_SLACK, _SLACK))
    if not world.state[0].windowed:  # empty cells may come to life, so the box is the whole world
        world.axes[0].extent = world.axes[1].extent = world.state[0].size


@inner
def _room(axis: Any, extent: int, reach: int) -> int:
    """The slack that keeps an axis as long as it is, or makes it longer if it was too short."""
    return int(axis.period - axis.extent - reach + (extent < 0))


@inner
def _fate(axes: Any, limit: int, changed: bool) -> Fate:
    if axes[0].extent == 0 or axes[1].extent == 0:
        axes[0].extent = axes[1].extent = 0
        return Fate.DEAD
    if max(axes[0].extent, axes[1].extent) > limit:
        return Fate.SPREAD
    return Fate.ALIVE if changed else Fate.FROZEN


@compiled
def live(world: Any, wait: int, every: int, boxes: Any, frames: Any) -> None:
    """After `wait` steps, for each row of `boxes`: take `every` more, note the box, and add it to `frames`.

    `frames` may be empty. The result does not depend on how the steps are split among calls.
    """
    states, axes, plans, kernels, weights, _, marks = world
    state, reach = states[0], weights.shape[1] - 1
    sides, spectra, gains, scratch = _planes(world)
    lines, marks = marks[: 2 * plans[-1].length].reshape(2, -1), marks[2 * plans[-1].length :]
    box, used = spectra.reshape(-1), 0  # the spectra are not needed between steps
    for frame in range(len(boxes)):
        end = state.age + every + (0 if frame else wait)
        while state.age < end and state.fate == Fate.ALIVE:
            down, across = plans[axes[0].plan], plans[axes[1].plan]
            # A step in a window may have to be taken again, so it keeps the cells that it started from.
            side = state.side if axes[0].period == axes[1].period == state.size else 1 - state.side
            pad(sides[state.side], axes, down.length, across.length)
            changed = step(
                sides[state.side], sides[side], spectra, gains, kernels, marks, scratch, down, across
            )
            top, height, left, width = axes[0].first, axes[0].extent, axes[1].first, axes[1].extent
            if state.windowed:
                project(marks, lines, down.length, across.length)
                top, height = follow(axes[0], lines[0], reach, state.size)
                left, width = follow(axes[1], lines[1], reach, state.size)

            if height < 0 or width < 0:
                slacks = _room(axes[0], height, reach), _room(axes[1], width, reach)
            else:
                axes[0].first, axes[0].extent, axes[1].first, axes[1].extent = top, height, left, width
                state.side, state.age, state.fate = side, state.age + 1, _fate(axes, state.limit, changed)
                slacks = _SLACK, _SLACK
                if state.age % _SHRINK_EVERY != 1 or not (
                    fit(plans, height, _SLACK, reach, state.size)[0] < axes[0].plan
                    or fit(plans, width, _SLACK, reach, state.size)[0] < axes[1].plan
                ):
                    continue
            copy_box(sides[state.side], axes, down.length, box, False)
            _reframe(world, box, slacks)

        cells = len(sides[0]) * axes[0].extent * axes[1].extent
        boxes[frame, 0], boxes[frame, 1] = axes[0].first, axes[1].first
        boxes[frame, 2], boxes[frame, 3], boxes[frame, 4] = axes[0].extent, axes[1].extent, used
        if used + cells <= len(frames):
            copy_box(sides[state.side], axes, plans[axes[0].plan].length, frames[used:], False)
            used += cells
        else:
            boxes[frame, 2] = boxes[frame, 3] = 0
