"""One world on one core."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leniarium.lenia.compilation import brief, compiled
from leniarium.lenia.engines.cpu.life import STATE, Fate, live
from leniarium.lenia.engines.cpu.plans import LENGTHS, PLANS
from leniarium.lenia.engines.cpu.step import GROWTHS, KERNEL
from leniarium.lenia.engines.cpu.vectors import LANES
from leniarium.lenia.engines.cpu.window import AXIS
from leniarium.lenia.kernels import BIRTH_WIDTH, Weights, folded_weights, reach_of, step_shares
from leniarium.lenia.pattern import Cells, check_fit
from leniarium.lenia.rule import Rule

_NOISE = 1e-5  # more than the rounding error of a potential
# Once glibc has freed a block this large, it keeps smaller ones for reuse. Otherwise it hands each world's
# buffers back to the system, and the next world pays for a page fault on every page.
np.empty(30 << 20, np.uint8)

_FATES = tuple(Fate)
_LONGEST = int(LENGTHS[-1])
_NOTHING = np.empty(0, np.float32)


@dataclass(frozen=True)
class Recording:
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


@brief
def _flat(cells: Any) -> Any:
    """A copy, which is never empty."""
    return cells.copy().reshape(-1) if cells.size else np.zeros(1, np.float32)


@lru_cache(maxsize=256)
def _longest_window(size: int, reach: int) -> int:
    return size if size in LENGTHS else int(LENGTHS[np.searchsorted(LENGTHS, size + 2 * reach)])


def _aligned(rows: int, length: int) -> NDArray[np.float32]:
    """Rows that begin on cache lines, and not all on the same line of a page."""
    length += 80 - length % 16
    memory = np.empty(rows * length + 16, np.float32)
    skip = -memory.ctypes.data % 64 // 4
    return memory[skip : skip + rows * length].reshape(rows, length)


def _tabulate(rule: Rule, channels: int, size: int) -> tuple[NDArray[Any], Weights, bool]:
    """The engine's table of kernels, their weights, and whether empty cells stay empty."""
    growth, birth = GROWTHS.index(rule.growth), BIRTH_WIDTH[rule.growth]
    rows = [
        (k.source, k.target, growth, k.mu, k.sigma, share, k.mu - birth * k.sigma - _NOISE)
        for k, share in zip(rule.kernels, step_shares(rule), strict=True)
    ]
    weights = [folded_weights(rule, kernel, size) for kernel in rule.kernels]
    if len(rows) == channels == 1:
        return np.array(rows, KERNEL), weights[0][None], rows[0][-1] > _NOISE
    for idle in set(range(channels)) - {kernel.target for kernel in rule.kernels}:
        rows.append((idle, idle, growth, 2, 1, 0, 2))  # it adds nothing
        weights.append(weights[0])
    table = np.array(rows, KERNEL)
    order = table["target"].argsort(kind="stable")
    return table[order], np.array(weights)[order], bool(table["barren"].min() > _NOISE)


class World:
    """`cells` in the middle of an empty torus. Stepping releases the GIL.

    With a `limit`, it stops for good once its life spans more cells than that.
    """

    def __init__(self, rule: Rule, cells: Cells, size: int, limit: int | None = None) -> None:
        check_fit(cells, size)
        self.rule, self.size = rule, size
        self._channels, height, width = cells.shape
        self._limit = min(limit or size, size)
        self._kernels, self._weights, windowed = _tabulate(rule, self._channels, size)
        top, left = (size - height) // 2, (size - width) // 2
        if not windowed:  # empty cells may come to life, so the box is the whole world
            cells = np.pad(cells, ((0, 0), (0, size - height), (0, size - width)))
            height = width = size
        self._start = _flat(np.ascontiguousarray(cells, np.float32))
        self._state = np.array([(size, self._limit, windowed, 0, 0, Fate.ALIVE)], STATE)
        self._axes = np.array([(0, 0, 0, top, height), (0, 0, 0, left, width)], AXIS)
        side = _longest_window(size, reach_of(rule, size))
        self._planes = _aligned(3 * self._channels + 2 * len(self._kernels), side * (side + 2 * LANES))
        self._marks = np.empty(2 * _LONGEST + side * side // LANES, np.uint16)

    @property
    def fate(self) -> Fate:
        return _FATES[self._state.item()[-1]]

    @property
    def age(self) -> int:
        """The steps that it has really taken."""
        return int(self._state["age"][0])

    def advance(self, steps: int) -> None:
        self._live(1, steps, 0, _NOTHING)

    def record(self, frames: int, every: int, wait: int = 0) -> Recording:
        """Take `wait` steps, and `every` more before each frame. Frames after it has spread may be blank."""
        cells = np.empty(
            frames * self._channels * (self._limit if frames > 1 else self.size) ** 2, np.float32
        )
        return Recording(self._channels, self._live(frames, wait, every, cells), cells)

    def cells(self) -> Cells:
        """The whole world as it stands."""
        world = np.zeros((self._channels, self.size, self.size), np.float32)
        self.record(1, 0).paste(world[None])
        return world

    def _live(self, frames: int, wait: int, every: int, cells: NDArray[np.float32]) -> NDArray[np.int64]:
        boxes = np.empty((frames, 5), np.int64)
        tables = self._state, self._axes, PLANS, self._kernels, self._weights, self._planes, self._marks
        live(*tables, self._start, wait, every, boxes, cells)
        self._start = _NOTHING if frames else self._start
        return boxes
