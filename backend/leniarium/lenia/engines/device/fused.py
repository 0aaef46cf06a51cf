"""The Triton engine: what its programs need, and their launch."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from leniarium.lenia.engines.device.calibration import PROBE, shortfall
from leniarium.lenia.engines.device.laws import Laws, Layout, distances
from leniarium.lenia.engines.device.programs import SCALE, step_quartered, step_whole
from leniarium.lenia.rule import Growth


class Launch(NamedTuple):
    program: Any
    warps: int
    shared_bytes: int
    """The most shared memory that it takes."""


LAUNCHES = {
    32: Launch(step_whole, 4, 16 << 10),
    64: Launch(step_whole, 4, 48 << 10),
    128: Launch(step_whole, 8, 160 << 10),
    256: Launch(step_quartered, 8, 224 << 10),
}
"""By size."""

STAGES = 1
"""Triton would otherwise buffer loads in shared memory, which has no room for them."""


@cache
def _shared_bytes(place: str) -> float:
    """What one program may have. The interpreter has no limit."""
    if place == "cpu":
        return np.inf
    card: Any = torch.cuda.get_device_properties(place)
    return float(getattr(card, "shared_memory_per_block_optin", card.shared_memory_per_block))


def covers(layout: Layout, place: str) -> bool:
    launch = LAUNCHES.get(layout.size)
    return layout.kernels == 1 and launch is not None and launch.shared_bytes <= _shared_bytes(place)


@cache
def _hartley(side: int, place: torch.device) -> Tensor:
    """[whole or half-odd frequencies, high or low part, row, column]."""
    index = np.arange(side) + np.array([[0.0], [0.5]])
    angles = 2 * np.pi / side * index[:, :, None] * index[:, None, :]
    exact = np.cos(angles) + np.sin(angles)
    high = exact.astype(np.float16)
    return torch.from_numpy(np.stack([high, (exact - high).astype(np.float16)], axis=1)).to(place)


class FusedEngine:
    def __init__(self, size: int, growth: Growth, gain: float) -> None:
        self._size, self._growth, self._launch = size, growth, LAUNCHES[size]
        self._scale = gain * SCALE.value / size**2
        self._quartered = self._launch.program is step_quartered

    def arrange(self, spectra: Tensor) -> Tensor:
        """(worlds, 1, size, size). For quarters, the even frequencies come before the odd."""
        order = distances(self._size, spectra.device)
        if self._quartered:
            order = torch.cat([order[::2], order[1::2]])
        gains: Tensor = (spectra.double() * self._scale).float()
        return gains[..., order[:, None], order].contiguous()

    def advance(self, cells: Tensor, laws: Laws, steps: int) -> None:
        matrices = _hartley(self._size // (1 + self._quartered), cells.device)
        scratch = [torch.empty_like(cells)] if self._quartered else []
        with torch.cuda.device(cells.get_device()):  # Triton launches on the current card
            self._launch.program[(len(cells),)](
                *(cells, laws.gains, laws.mu, laws.sharpness, laws.shares, matrices, *scratch, steps),
                SIZE=self._size,
                GROWTH=self._growth,
                num_warps=self._launch.warps,
                num_stages=STAGES,
            )


@cache
def gain_for(size: int, place: str) -> float:
    """What makes up for the rounding of this card's tensor cores."""
    return 1 + shortfall(FusedEngine(size, PROBE.growth, 1), size, place)
