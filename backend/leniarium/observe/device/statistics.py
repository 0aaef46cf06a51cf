"""`observe.statistics` for a batch. The device sums over cells, and the host finishes from the sums."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from leniarium.lenia.cores import on_every_core
from leniarium.lenia.pattern import Grid
from leniarium.observe.bodies import ACTIVE
from leniarium.observe.measurements import Category, Statistics
from leniarium.observe.statistics import FLAT, category_of, motion_of, offset, statistics_of


def profiles_of(worlds: Tensor) -> NDArray[np.float32]:
    """(worlds, 2, size): each one's `centring.profiles_of`."""
    sums = [worlds.sum(dim=(1, axis), dtype=torch.float64) for axis in (2, 3)]
    return torch.stack(sums, dim=1).float().cpu().numpy()


def measure(previous: Tensor, worlds: Tensor) -> list[Statistics]:
    motions = [motion_of(*pair) for pair in zip(profiles_of(previous), profiles_of(worlds), strict=True)]
    size, (centres, directions) = worlds.shape[-1], np.array(motions).swapaxes(0, 1)
    moments = offset(np.arange(size), centres[..., None], size) * directions[:, ::-1, None]
    across, down = torch.from_numpy(moments).to(worlds.device).unbind(1)
    sides = (down[:, None, :, None] - across[:, None, None]).sign().float()
    parts = worlds, worlds >= ACTIVE, worlds * sides
    means = (
        torch.stack([part.sum(dim=(1, 2, 3), dtype=torch.float64) for part in parts], dim=1)
        / worlds[0].numel()
    )
    return [
        statistics_of(mass, volume, lean, *motion)
        for (mass, volume, lean), motion in zip(means.float().tolist(), motions, strict=True)
    ]


def classify(previous: Tensor, worlds: Tensor, radii: Sequence[float]) -> list[Category]:
    """Following a body around the torus is serial work, so the CPU does that, from the active cells."""
    lowest, highest = worlds.flatten(2).aminmax(dim=2)
    living = (highest - lowest >= FLAT).any(dim=1).nonzero()[:, 0]
    active = torch.stack([(cells[living] >= ACTIVE).any(dim=1) for cells in (worlds, previous)], dim=1)
    planes = dict(zip(living.tolist(), active.cpu().numpy(), strict=True))

    def classify_one(row: int) -> Category:
        return category_of(planes[row].astype(np.float32), radii[row]) if row in planes else "dead"

    return on_every_core(classify_one, range(len(worlds)))


def bodies_of(worlds: Tensor, centres: Sequence[tuple[float, float]]) -> list[Grid]:
    """Each world centred, rounded to 8 bits and cropped."""
    count, channels, size, _ = worlds.shape
    shifts = torch.tensor([(round(x), round(y)) for x, y in centres], device=worlds.device) - size // 2
    across, down = ((torch.arange(size, device=worlds.device) + shifts[..., None]) % size).unbind(1)
    cells = (down[:, :, None] * size + across[:, None]).view(count, 1, -1).expand(-1, channels, -1)
    grids = (worlds * 255).round().byte().flatten(2).gather(2, cells).view_as(worlds)
    lines = torch.stack([grids.amax(dim=(1, 3)), grids.amax(dim=(1, 2))], dim=1)

    def span(line: NDArray[np.uint8]) -> slice:
        seen = np.flatnonzero(line)
        return slice(seen[0], seen[-1] + 1) if len(seen) else slice(1)

    return [
        grid[:, span(rows), span(columns)].copy()
        for grid, (rows, columns) in zip(grids.cpu().numpy(), lines.cpu().numpy(), strict=True)
    ]
