"""A batch of rules as tensors."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from leniarium.lenia.engines.cpu.step import GROWTHS, KERNEL
from leniarium.lenia.engines.device.transforms import forward
from leniarium.lenia.kernels import Weights
from leniarium.lenia.rule import Growth

Table = tuple[NDArray[Any], Weights]
"""A rule as `tabulate` gives it."""


class Layout(NamedTuple):
    """Worlds of one layout can share a batch, however their kernels are wired."""

    size: int
    channels: int
    kernels: int
    """Rounded up to a power of two, so that mixed rules make few batches. The spare ones add nothing."""
    growth: Growth

    @property
    def world_bytes(self) -> int:
        """With room for the spectra and for what a step holds at once."""
        return 4 * self.size**2 * (6 * self.channels + 10 * self.kernels)


def layout_of(table: Table, size: int) -> Layout:
    last = table[0][-1]
    return Layout(
        size, int(last["target"]) + 1, 1 << (len(table[0]) - 1).bit_length(), GROWTHS[last["growth"]]
    )


class Laws(NamedTuple):
    """Each is (worlds, kernels, …), and broadcasts over cells."""

    gains: Tensor
    """The kernels' spectra, as the engine has arranged them."""
    mu: Tensor
    sharpness: Tensor
    """1 / σ."""
    shares: Tensor
    sources: Tensor
    targets: Tensor
    """(worlds, kernels, channels, 1, 1): 1 for the channel that a kernel drives, and otherwise 0."""

    def take(self, rows: Tensor) -> "Laws":
        return Laws(*(column[rows] for column in self))


def laws_of(tables: Sequence[Table], layout: Layout, place: str) -> Laws:
    """Its gains are (worlds, kernels, size, size // 2 + 1). They are real, since a kernel is even."""
    count, reach = len(tables), max(weights.shape[-1] for _, weights in tables)
    rows = np.zeros((count, layout.kernels), KERNEL)
    rows["sigma"] = 1
    folded = np.zeros((count, layout.kernels, reach + 1, reach + 1), np.float32)
    for world, (kernels, weights) in enumerate(tables):
        rows[world, : len(kernels)] = kernels
        folded[world, : len(kernels), : weights.shape[1], : weights.shape[2]] = weights

    def send(values: NDArray[Any], dtype: type = np.float32) -> Tensor:
        return torch.from_numpy(np.array(values, dtype)).to(place)[..., None, None]

    return Laws(
        gains=_spectra(torch.from_numpy(folded).to(place), layout.size),
        mu=send(rows["mu"]),
        sharpness=send(1 / rows["sigma"]),
        shares=send(rows["share"]),
        sources=send(rows["source"], np.int64),
        targets=send(rows["target"][..., None] == np.arange(layout.channels)),
    )


def distances(size: int, place: torch.device) -> Tensor:
    """From index 0, around a torus."""
    index = torch.arange(size, device=place)
    return torch.minimum(index, size - index)


def _spectra(folded: Tensor, size: int) -> Tensor:
    """`folded` ends in a row and a column of zeros, which stand for all that is out of reach."""
    offsets = distances(size, folded.device)
    share = torch.where((offsets == 0) | (2 * offsets == size), 1.0, 0.5)
    offsets = offsets.clamp(max=folded.shape[-1] - 1)
    weights = folded[..., offsets[:, None], offsets] * (share[:, None] * share)
    return forward(weights).real.contiguous()
