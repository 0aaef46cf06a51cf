"""The reference engine: plain PyTorch, on any device."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

from leniarium.lenia.kernels import bell, folded_weights, step_shares
from leniarium.lenia.rule import Kernel, Rule


def layout_of(rule: Rule) -> tuple[object, ...]:
    """Rules with the same layout can share a batch."""
    return rule.growth, *((kernel.source, kernel.target) for kernel in rule.kernels)


def spectrum(rule: Rule, kernel: Kernel, size: int) -> NDArray[np.float32]:
    """(size, size // 2 + 1). It is real, since the kernel is even."""
    weights = folded_weights(rule, kernel, size)
    cosines = np.cos(2 * np.pi / size * np.outer(np.arange(size), np.arange(len(weights))))
    return np.asarray(cosines @ weights @ cosines[: size // 2 + 1].T, np.float32)


class Worlds:
    """A batch of worlds whose rules share a layout. `cells` is (batch, channels, size, size)."""

    def __init__(self, rules: Sequence[Rule], cells: NDArray[np.float32], device: str = "cpu") -> None:
        def tensor(values: object) -> torch.Tensor:
            return torch.tensor(np.asarray(values, np.float32), device=device)

        self.cells = tensor(cells)
        self._growth = rules[0].growth
        self._sources = torch.tensor([kernel.source for kernel in rules[0].kernels], device=device)
        self._targets = [kernel.target for kernel in rules[0].kernels]
        self._spectra = tensor([[spectrum(rule, k, cells.shape[-1]) for k in rule.kernels] for rule in rules])
        self._mu = tensor([[kernel.mu for kernel in rule.kernels] for rule in rules])[..., None, None]
        self._sigma = tensor([[kernel.sigma for kernel in rule.kernels] for rule in rules])[..., None, None]
        self._shares = tensor([step_shares(rule) for rule in rules])[..., None, None]

    def advance(self, steps: int) -> None:
        for _ in range(steps):
            sensed = torch.fft.rfft2(self.cells)[:, self._sources] * self._spectra
            potential = torch.fft.irfft2(sensed, s=self.cells.shape[-2:])
            growth = 2 * bell(self._growth, (potential - self._mu) / self._sigma, torch) - 1
            for target, change in zip(self._targets, (growth * self._shares).unbind(1), strict=True):
                self.cells[:, target] += change
            self.cells.clamp_(0, 1)
