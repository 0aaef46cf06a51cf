"""The compiled loop that steps a world, moves its window, and records it."""

from enum import IntEnum
from typing import Any

import numpy as np

from leniarium.lenia.compilation import compiled, inner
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


@inner
def _refit(axis: Any, plans: Any, slack: int, reach: int, state: Any) -> None:
    extent = axis.extent if state.windowed else state.size
    axis.plan, axis.period = fit(plans, extent, slack, reach, state.size)
    axis.origin = axis.first


@compiled
def live(
    states: Any,
    axes: Any,
    plans: Any,
    kernels: Any,
    weights: Any,
    planes: Any,
    marks: Any,
    start: Any,
    every: int,
    boxes: Any,
    frames: Any,
) -> None:
    """For each row of `boxes`, take `every` steps, then note the box there and append its cells to `frames`.

    `start` holds the box's cells on the first call, and is empty after that. `frames` may be empty too.
    The result does not depend on how the steps are split among calls.
    """
    state, reach = states[0], weights.shape[1] - 1
    channels, count = kernels[-1].target + 1, len(kernels)
    spectra, gains = planes[2 * channels : 3 * channels + count - 1], planes[-count - 1 : -1]
    scratch, lines = planes[-1], marks[: 2 * plans[-1].length].reshape(2, -1)
    marks = marks[lines.size :]
    slacks, moved, used = np.full(2, _SLACK), len(start) > 0, 0
    for frame in range(len(boxes)):
        end = state.age + every
        while True:
            before = planes[state.side * channels : (state.side + 1) * channels]
            if moved:
                if len(start) == 0:
                    copy_box(before, axes, plans[axes[0].plan].length, spectra.reshape(-1), False)
                for i in range(2):
                    _refit(axes[i], plans, slacks[i], reach, state)
            down, across = plans[axes[0].plan], plans[axes[1].plan]
            if moved:
                for plane in before:
                    for i in range(down.length * across.length):
                        plane[i] = 0
                copy_box(before, axes, down.length, start if len(start) else spectra.reshape(-1), True)
                tune(weights, gains, scratch, down, across)
                moved, start = False, start[:0]
                slacks[0] = slacks[1] = _SLACK
            if state.age == end or state.fate != Fate.ALIVE:
                break

            # A step in a window may have to be taken again, so it keeps the cells that it started from.
            whole = axes[0].period == axes[1].period == state.size
            side = state.side if whole else 1 - state.side
            after = planes[side * channels : (side + 1) * channels]
            pad(before, axes, down.length, across.length)
            changed = step(before, after, spectra, gains, kernels, marks, scratch, down, across)
            if state.windowed:
                project(marks, lines, down.length, across.length)
                top, height = follow(axes[0], lines[0], reach, state.size)
                left, width = follow(axes[1], lines[1], reach, state.size)
                if height < 0 or width < 0:
                    for i in range(2):
                        room = axes[i].period - axes[i].extent - reach
                        slacks[i] = max(room + ((height, width)[i] < 0), 0) + state.size * (
                            axes[i].period == state.size
                        )
                    moved = True
                    continue
                axes[0].first, axes[0].extent, axes[1].first, axes[1].extent = top, height, left, width
            state.side, state.age = side, state.age + 1

            if axes[0].extent == 0 or axes[1].extent == 0:
                state.fate, axes[0].extent, axes[1].extent = Fate.DEAD, 0, 0
            elif max(axes[0].extent, axes[1].extent) > state.limit:
                state.fate = Fate.SPREAD
            elif not changed:
                state.fate = Fate.FROZEN
            elif state.windowed and state.age % _SHRINK_EVERY == 1:
                for axis in axes:
                    moved |= fit(plans, axis.extent, _SLACK, reach, state.size)[0] < axis.plan

        cells = channels * axes[0].extent * axes[1].extent
        boxes[frame, 0], boxes[frame, 1] = axes[0].first, axes[1].first
        boxes[frame, 2], boxes[frame, 3], boxes[frame, 4] = axes[0].extent, axes[1].extent, used
        if used + cells <= len(frames):
            copy_box(before, axes, down.length, frames[used:], False)
            used += cells
        else:
            boxes[frame, 2:4] = 0
