"""The boxes that hold the life in a batch of worlds."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor


class Boxes(NamedTuple):
    """Each is (…, 2): down, then across."""

    corners: NDArray[np.int64]
    extents: NDArray[np.int64]


def boxes_of(worlds: Tensor) -> Boxes:
    """Of (…, channels, size, size): along each axis, all that lies outside the longest empty stretch."""
    size = worlds.shape[-1]
    lines = torch.stack([worlds.amax(dim=-1), worlds.amax(dim=-2)], dim=-2).amax(dim=-3) > 0
    index = torch.arange(2 * size, device=worlds.device)  # twice around, for a stretch that crosses the edge
    last_alive = torch.where(torch.cat([lines, lines], dim=-1), index, -1).cummax(dim=-1).values
    gaps, ends = torch.stack((index - last_alive).max(dim=-1)).cpu().numpy()
    return Boxes((ends + 1) % size, size - np.minimum(gaps, size))


def nearest_lap(corners: NDArray[np.int64], earlier: NDArray[np.int64], size: int) -> NDArray[np.int64]:
    """`corners`, unwrapped so as to lie as near as they can to `earlier`."""
    return np.asarray(earlier + (corners - earlier + size // 2) % size - size // 2)
