"""The reference engine: PyTorch's FFT, for any rule and size on any device."""

from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor

from leniarium.lenia.engines.device.laws import Laws
from leniarium.lenia.engines.device.transforms import backward, forward
from leniarium.lenia.kernels import bell
from leniarium.lenia.rule import Growth


def _grow(cells: Tensor, potentials: Tensor, laws: Laws, growth: Growth) -> None:
    heights = bell(growth, (potentials - laws.mu) * laws.sharpness, torch)
    changes = torch.addcmul(-laws.shares, heights, laws.shares, value=2)
    for kernel in range(changes.shape[1]):  # one at a time, so that a GPU adds them in one order
        cells.addcmul_(changes[:, kernel, None], laws.targets[:, kernel])
    cells.clamp_(0, 1)


@cache
def _compiled_grow() -> Callable[[Tensor, Tensor, Laws, Growth], None]:
    """All that follows the FFT as one pass. Inductor writes no code for complex numbers."""
    return torch.compile(_grow, dynamic=True, fullgraph=True)


class PyTorchEngine:
    def __init__(self, growth: Growth, compiled: bool) -> None:
        self._growth, self._grow = growth, _compiled_grow() if compiled else _grow
        if compiled:
            # It compiles for each growth and count of kernels and channels. Each thread has its own limit.
            torch._dynamo.config.recompile_limit = 256

    def arrange(self, spectra: Tensor) -> Tensor:
        return spectra / spectra.shape[-2] ** 2

    def advance(self, cells: Tensor, laws: Laws, steps: int) -> None:
        for _ in range(steps):
            sensed = forward(cells)
            if cells.shape[1] > 1:
                sensed = sensed.gather(1, laws.sources.expand_as(laws.gains))
            self._grow(cells, backward(sensed * laws.gains), laws, self._growth)
