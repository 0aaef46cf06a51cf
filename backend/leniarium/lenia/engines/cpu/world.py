"""One world on one core. Python and compiled code can both start and step it."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from leniarium.lenia.compilation import compiled
from leniarium.lenia.engines.cpu.life import STATE, Fate, begin, live
from leniarium.lenia.engines.cpu.plans import PLANS
from leniarium.lenia.engines.cpu.step import GROWTHS, KERNEL, barren
from leniarium.lenia.engines.cpu.vectors import LANES
from leniarium.lenia.engines.cpu.window import AXIS, fit
from leniarium.lenia.kernels import BIRTH_WIDTH, Weights, folded_weights, step_shares
from leniarium.lenia.pattern import Cells, check_fit
from leniarium.lenia.rule import Rule

# Once glibc has freed a block this large, it keeps smaller ones for reuse. Otherwise it hands each world's
# buffers back to the system, and the next world pays for a page fault on every page.
np.empty(30 << 20, np.uint8)


class Recording(NamedTuple):
    """Frames of a world, each cropped to the box that holds its life."""

    channels: int
    boxes: NDArray[np.int64]
    """[frame]: top, left, height, width, and where its cells begin. Top and left do not wrap."""
    cells: NDArray[np.float32]

    def frame(self, index: int) -> Cells:
        _, _, height, width, at = self.boxes[index].tolist()
        return self.cells[at : at + self.channels * height * width].reshape(self.channels, height, width)

    def paste(self, worlds: NDArray[np.float32]) -> None:
        """Put each frame where it belongs in empty `worlds` (frames, channels, size, size)."""
        _paste(self.boxes, self.cells, worlds)


class World(NamedTuple):
    """A world's state, which `start_world` makes. Stepping it releases the GIL."""

    state: NDArray[Any]
    axes: NDArray[Any]
    plans: NDArray[Any]
    kernels: NDArray[Any]
    weights: Weights
    planes: NDArray[np.float32]
    marks: NDArray[np.uint16]

    @property
    def size(self) -> int:
        return int(self.state["size"][0])

    @property
    def fate(self) -> Fate:
        return Fate(self.state["fate"][0])

    @property
    def age(self) -> int:
        """The steps that it has really taken."""
        return int(self.state["age"][0])

    def advance(self, steps: int) -> None:
        live(self, int(steps), 0, np.empty((1, 5), np.int64), np.empty(0, np.float32))

    def record(self, frames: int, every: int, wait: int = 0) -> Recording:
        """Take `wait` steps, and `every` more before each frame. Frames after it has spread may be blank."""
        recording = blank_recording(self, int(frames))
        live(self, int(wait), int(every), recording.boxes, recording.cells)
        return recording

    def cells(self) -> Cells:
        """The whole world as it stands."""
        recording = self.record(1, 0)
        world = np.zeros((recording.channels, self.size, self.size), np.float32)
        recording.paste(world[None])
        return world


def start_world(rule: Rule, cells: Cells, size: int, limit: int | None = None) -> World:
    """`cells` in the middle of an empty torus. With a `limit`, it stops once its life is wider."""
    check_fit(cells, size)
    return create(
        PLANS, *tabulate(rule, size), np.require(cells, np.float32, ["C", "W"]), int(size), limit or size
    )


def tabulate(rule: Rule, size: int) -> tuple[NDArray[Any], Weights]:
    """A rule as the engine takes it: its table of kernels, and their weights."""
    growth, birth = GROWTHS.index(rule.growth), BIRTH_WIDTH[rule.growth]
    rows = [
        (k.source, k.target, growth, k.mu, k.sigma, birth, share)
        for k, share in zip(rule.kernels, step_shares(rule), strict=True)
    ]
    weights = [folded_weights(rule, kernel, size) for kernel in rule.kernels]
    if len(rows) == rule.channels == 1:
        return np.array(rows, KERNEL), weights[0][None]
    for idle in set(range(rule.channels)) - {kernel.target for kernel in rule.kernels}:
        rows.append((idle, idle, growth, 2, 1, 0, 0))  # it adds nothing
        weights.append(weights[0])
    table = np.array(rows, KERNEL)
    order = table["target"].argsort(kind="stable")
    return table[order], np.array(weights)[order]


@compiled
def create(plans: Any, kernels: Any, weights: Any, cells: Any, size: int, limit: int) -> World:
    """`start_world` for compiled code. The cells must fit."""
    state, axes, channels = np.zeros(1, STATE), np.zeros(2, AXIS), len(cells)
    state[0].size, state[0].limit, state[0].windowed = size, min(limit, size), True
    for kernel in kernels:
        state[0].windowed &= barren(kernel) > 0
    for i in range(2):
        axes[i].first, axes[i].extent = (size - cells.shape[1 + i]) // 2, cells.shape[1 + i]

    # Planes begin on cache lines, and not all on the same line of a page.
    side = plans[fit(plans, size, 0, weights.shape[1] - 1, size)[0]].length
    count, length = 3 * channels + 2 * len(kernels), side * (side + 2 * LANES) + 80
    memory = np.empty(count * length + 16, np.float32)
    skip = -np.int64(memory.ctypes.data) % 64 // 4
    planes = memory[skip : skip + count * length].reshape(count, length)
    marks = np.empty(2 * plans[-1].length + side * side // LANES, np.uint16)
    world = World(state, axes, plans, kernels, weights, planes, marks)
    begin(world, cells.reshape(-1))
    return world


@compiled
def blank_recording(world: Any, frames: int) -> Recording:
    """Room for `live` to record in."""
    channels, side = world.kernels[-1].target + 1, world.state[0].limit if frames > 1 else world.state[0].size
    return Recording(
        channels, np.empty((frames, 5), np.int64), np.empty(frames * channels * side**2, np.float32)
    )


@compiled
def _paste(boxes: Any, cells: Any, worlds: Any) -> None:
    size = worlds.shape[-1]
    for frame in range(len(boxes)):
        top, left, height, width, at = boxes[frame]
        before_edge = min(width, size - left % size)
        for plane in worlds[frame]:
            for i in range(height):
                row, source = plane[(top + i) % size], cells[at:]
                near, far = row[left % size :], source[before_edge:]
                for j in range(before_edge):
                    near[j] = source[j]
                for j in range(width - before_edge):
                    row[j] = far[j]
                at += width
