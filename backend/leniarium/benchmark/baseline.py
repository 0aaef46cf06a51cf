"""The baseline: PyTorch's `rfft2` in float32, with cached spectra, in-place arithmetic, and the best batch
size and threading that a search over both finds."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from leniarium.benchmark.timing import seconds
from leniarium.lenia.cores import count_cores, on_every_core
from leniarium.lenia.kernels import folded_weights, step_shares
from leniarium.lenia.pattern import Pattern, place
from leniarium.lenia.rule import Kernel, Rule
from leniarium.search.descriptors.training import one_thread

_CELLS = 2**25  # stepped in one timing


def spectrum(rule: Rule, kernel: Kernel, size: int) -> NDArray[np.float32]:
    """(size, size // 2 + 1). It is real, since the kernel is even."""
    weights = folded_weights(rule, kernel, size)
    cosines = np.cos(2 * np.pi / size * np.outer(np.arange(size), np.arange(len(weights))))
    return np.asarray(cosines @ weights @ cosines[: size // 2 + 1].T, np.float32)


class TunedWorlds:
    """Worlds whose rules have the same layout, with polynomial or Gaussian growth."""

    def __init__(self, patterns: Sequence[Pattern], size: int, device: str = "cpu") -> None:
        def column(values: list[list[float]]) -> torch.Tensor:
            return torch.tensor(values, device=device)[..., None, None]

        rules = [pattern.rule for pattern in patterns]
        self.cells = torch.from_numpy(np.stack([place(pattern.cells, size) for pattern in patterns])).to(
            device
        )
        self._rule, self._one = rules[0], torch.tensor(1.0, device=device)
        spectra = np.array([[spectrum(rule, kernel, size) for kernel in rule.kernels] for rule in rules])
        sigma = column([[kernel.sigma for kernel in rule.kernels] for rule in rules])
        # Dividing the spectra by σ saves a pass over the world.
        self._spectra = (torch.from_numpy(spectra).to(device) / sigma).to(torch.complex64)
        self._peak = column([[kernel.mu for kernel in rule.kernels] for rule in rules]) / sigma
        self._shares = column([step_shares(rule) for rule in rules])

    @torch.inference_mode()
    def advance(self, steps: int) -> None:
        cells, kernels, one = self.cells, self._rule.kernels, self._one
        sources, shares, twice = [kernel.source for kernel in kernels], self._shares, 2 * self._shares
        for _ in range(steps):
            sensed = torch.fft.rfft2(cells)
            sensed = sensed if len(kernels) == 1 else sensed[:, sources]
            z = torch.fft.irfft2(sensed.mul_(self._spectra), s=cells.shape[-2:]).sub_(self._peak)
            if self._rule.growth == "gaussian":
                bell = z.mul_(z).mul_(-0.5).clamp_(min=-60).exp_()
            else:
                bell = torch.addcmul(one, z, z, value=-1 / 9, out=z).clamp_(min=0).mul_(z).mul_(z)
            for k, kernel in enumerate(kernels):
                cells[:, kernel.target].addcmul_(bell[:, k], twice[:, k]).sub_(shares[:, k])
            cells.clamp_(0, 1)


class Baseline(NamedTuple):
    work: Callable[[], None]
    world_steps: int
    """What one call of `work` does."""


def _arrange(pattern: Pattern, size: int, batch: int, split: bool, cells: int) -> Baseline:
    """`split` gives each core a batch of its own. Otherwise PyTorch's threads share one."""
    groups = [TunedWorlds([pattern] * batch, size) for _ in range(count_cores() if split else 1)]
    steps = max(3, cells // (len(groups) * batch * size * size * len(pattern.rule.kernels)))

    @one_thread()
    def apart() -> None:
        on_every_core(lambda worlds: worlds.advance(steps), groups)

    return Baseline(apart if split else partial(groups[0].advance, steps), len(groups) * batch * steps)


def tuned(pattern: Pattern, size: int) -> Baseline:
    """The fastest way found to step worlds like this one. Its cost does not depend on what they hold."""

    def cost(choice: tuple[int, bool]) -> float:
        trial = _arrange(pattern, size, *choice, _CELLS // 8)
        return min(seconds(trial.work) for _ in range(2)) / trial.world_steps

    batches = [batch for batch in (1, 2, 4, 8, 16, 32, 64, 128) if batch * size * size <= 2**21] or [1]
    best = min(((batch, split) for batch in batches for split in (True, False)), key=cost)
    return _arrange(pattern, size, *best, _CELLS)
