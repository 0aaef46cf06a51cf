"""One world in lockstep with others. It answers as the compiled engine's `World` does.

Like that one it lives in a window, a torus just large enough for its life. Its box is looked at every few
steps and not at each, and steps that left too little room around it are taken again in a wider window.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from leniarium.lenia.devices import Device
from leniarium.lenia.engines.cpu.life import Fate
from leniarium.lenia.engines.cpu.world import Recording
from leniarium.lenia.engines.device.filming import Film, Take, shoot
from leniarium.lenia.engines.device.laws import Layout, Table, layout_of
from leniarium.lenia.engines.device.lockstep import together
from leniarium.lenia.engines.device.memory import in_batches, room_on
from leniarium.lenia.engines.device.worlds import Worlds, placed
from leniarium.lenia.pattern import Cells

_SMALLEST = 128  # windows are powers of two from here up: few sizes make large batches
_ROOM, _SLACK = 1.5, 1.0  # in kernel radii: what must stay empty beside the box, and room for it to grow


class _Job(NamedTuple):
    table: Table
    cells: Tensor | Cells
    """The window; or a box on the host, which goes in the middle of one."""
    corner: NDArray[np.int64]
    limit: int


@dataclass(frozen=True)
class _Shooting:
    device: Device
    layout: Layout
    wait: int
    frames: int
    every: int

    @property
    def length(self) -> int:
        return self.wait + self.frames * self.every

    def __call__(self, jobs: list[_Job]) -> list[Take]:
        each = self.layout.world_bytes + 4 * self.frames * self.layout.channels * self.layout.size**2
        return in_batches(self._shoot, jobs, room_on(self.device.place) // each)

    def _shoot(self, jobs: Sequence[_Job]) -> list[Take]:
        tables, cells, corners, limits = zip(*jobs, strict=True)
        boxed = [one for one in cells if not isinstance(one, Tensor)]
        sent = iter(placed(boxed, self.layout.size, self.device.place) if boxed else ())
        windows = torch.stack([one if isinstance(one, Tensor) else next(sent) for one in cells])
        worlds = Worlds(tables, windows, self.layout, self.device)
        return shoot(worlds, np.array(corners), np.array(limits), self.wait, self.frames, self.every)


class Window:
    def __init__(self, device: Device, table: Table, cells: Cells, size: int, limit: int) -> None:
        """`cells` in the middle of an empty world. It stops once its life is wider than `limit`."""
        self.size, self.age, self.fate = size, 0, Fate.ALIVE
        self._device, self._table, self._limit = device, table, min(limit, size)
        kernels, self._reach = table[0], table[1].shape[-1]
        if limit < size and (kernels["mu"] <= kernels["birth"] * kernels["sigma"]).any():
            self._limit = 0  # empty cells may come to life, so its box is the whole world
        extents = np.array(cells.shape[1:])
        self._open(cells, (size - extents) // 2, min(extents.max() + _SLACK * self._reach, self._limit))

    def _open(self, cells: Cells, corner: NDArray[np.int64], extent: float) -> None:
        """Put a box, which lies at `corner` in the world, in a window where it can grow to `extent`."""
        room, extents = math.ceil(_ROOM * self._reach), np.array(cells.shape[1:])
        needed = max(math.ceil(max(extent, *cells.shape[1:])) + room, 2 * self._reach, _SMALLEST)
        side = min(1 << (needed - 1).bit_length(), self.size)
        self._layout = layout_of(self._table, side)
        self._widest = self._limit if side == self.size else min(self._limit, side - room)
        self._origin = corner - (side - extents) // 2
        self._last: Film | Cells = cells
        self._corner = corner - self._origin

    def _box(self) -> Cells:
        return self._last.frame(-1) if isinstance(self._last, Film) else self._last

    def advance(self, steps: int) -> None:
        self.record(1, 0, steps)

    def record(self, frames: int, every: int, wait: int = 0) -> Film:
        """Take `wait` steps, and `every` more before each frame. Once ended, it gives only one frame."""
        while self.fate == Fate.ALIVE:
            cells = self._last.frames[-1] if isinstance(self._last, Film) else self._last
            film, steps, stopped = together(
                _Shooting(self._device, self._layout, wait, frames, every),
                _Job(self._table, cells, self._corner, self._widest),
            )
            if stopped and film.extents.any() and self._widest < self._limit:
                self._open(self._box(), self._origin + self._corner, self._limit)
                continue
            if stopped:
                self.fate = Fate.SPREAD if film.extents.any() else Fate.DEAD
            self._last, self._corner, self.age = film, film.corners[-1], self.age + steps
            break
        assert isinstance(self._last, Film)
        return self._last._replace(origin=self._origin)

    def cells(self) -> Cells:
        """The whole world as it stands, on the host."""
        box = self._box()
        world = np.zeros((len(box), self.size, self.size), np.float32)
        boxes = np.array([[*(self._origin + self._corner), *box.shape[1:], 0]])
        Recording(len(box), boxes, box.ravel()).paste(world[None])
        return world
