"""A batch of worlds on a device, stepped by whichever engine covers them."""

from collections.abc import Sequence
from copy import copy

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import pad

from leniarium.lenia.devices import Device
from leniarium.lenia.engines.device.engine import Engine
from leniarium.lenia.engines.device.laws import Layout, Table, laws_of
from leniarium.lenia.engines.device.pytorch import PyTorchEngine
from leniarium.lenia.pattern import Cells, Grid

_FIRST_BURST, _LONGEST_BURST = 16, 256  # steps between two looks for finished worlds


def engine_for(layout: Layout, device: Device) -> Engine:
    if device.engine == "triton":
        from leniarium.lenia.engines.device.fused import FusedEngine, covers, gain_for

        if covers(layout, device.place):
            return FusedEngine(layout.size, layout.growth, gain_for(layout.size, device.place))
    compiled = device.engine == "inductor" or (device.engine == "triton" and device.place != "cpu")
    return PyTorchEngine(layout.growth, compiled)


def placed(starts: Sequence[Cells | Grid], size: int, place: str) -> Tensor:
    """`pattern.place` for a batch, all cells or all grids. Only a box that holds them goes to the device."""
    side = max(max(start.shape[1:]) for start in starts)
    corner, boxes = (size - side) // 2, np.zeros((len(starts), len(starts[0]), side, side), starts[0].dtype)
    for box, start in zip(boxes, starts, strict=True):
        _, height, width = start.shape
        top, left = (size - height) // 2 - corner, (size - width) // 2 - corner
        box[:, top : top + height, left : left + width] = start
    cells = torch.from_numpy(boxes).to(place)
    return pad(cells if cells.is_floating_point() else cells / 255, (corner, size - side - corner) * 2)


class Worlds:
    """Worlds of one layout. One that has finished is no longer stepped, and keeps its cells."""

    def __init__(self, tables: Sequence[Table], cells: Tensor, layout: Layout, device: Device) -> None:
        """It takes over `cells`, which is (worlds, channels, size, size)."""
        self._engine, self._all = engine_for(layout, device), cells
        laws = laws_of(tables, layout, device.place)
        self._laws = self._all_laws = laws._replace(gains=self._engine.arrange(laws.gains))
        self._burst = _FIRST_BURST
        self.rows = torch.arange(len(cells), device=cells.device)
        """Those that are still stepped."""
        self.active = cells
        """Their cells."""

    @property
    def cells(self) -> Tensor:
        """Those of all the worlds. Later steps change them."""
        if self.active is not self._all:
            self._all[self.rows] = self.active
        return self._all

    def fork(self, rows: NDArray[np.int64]) -> "Worlds":
        """Copies of some worlds, to be stepped apart."""
        twin, index = copy(self), torch.from_numpy(rows).to(self.rows.device)
        twin._all = twin.active = self.cells[index]
        twin._laws = twin._all_laws = self._all_laws.take(index)
        twin.rows = torch.arange(len(rows), device=index.device)
        return twin

    def step(self, steps: int) -> None:
        """Step the active worlds, without waiting for the device."""
        if steps and len(self.rows):
            self._engine.advance(self.active, self._laws, steps)

    def retire(self, finished: Tensor) -> None:
        """`finished` has a flag for each active world."""
        going = (~finished).nonzero()[:, 0]
        if len(going) < len(self.rows):
            self.active = self.cells[self.rows[going]]
            self.rows, self._laws = self.rows[going], self._laws.take(going)

    def advance(self, steps: int) -> None:
        """`step`, retiring now and then the worlds that a step did not change, since none ever will."""
        while steps >= self._burst and len(self.rows):
            self.step(self._burst - 1)
            before = self.active.clone()
            self.step(1)
            self.retire((self.active == before).flatten(1).all(dim=1))
            steps, self._burst = steps - self._burst, min(2 * self._burst, _LONGEST_BURST)
        self.step(steps)
