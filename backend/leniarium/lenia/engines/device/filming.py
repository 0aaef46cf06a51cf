"""Step a batch of worlds, stop those that die or grow too wide, and film the rest."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from leniarium.lenia.engines.device.boxes import boxes_of, nearest_lap
from leniarium.lenia.engines.device.worlds import Worlds
from leniarium.lenia.pattern import Cells

_LOOK_EVERY = 10  # steps


class Film(NamedTuple):
    """A `Recording` that stays on the device."""

    frames: Tensor
    """(frames, channels, side, side)."""
    corners: NDArray[np.int64]
    """(frames, 2): where the life begins. They do not wrap, so they trace its path."""
    extents: NDArray[np.int64]
    origin: NDArray[np.int64] | int = 0
    """Where the frames' own corner lies, if they are a window on a larger world."""

    def frame(self, index: int) -> Cells:
        """Cropped to its box, and copied to the host."""
        height, width = self.extents[index]
        cells = np.roll(self.frames[index].cpu().numpy(), -self.corners[index], axis=(1, 2))
        return np.ascontiguousarray(cells[:, :height, :width])


class Take(NamedTuple):
    film: Film
    """Of a world that was stopped, only the frame at which that was seen."""
    steps: int
    stopped: bool


def shoot(
    worlds: Worlds, corners: NDArray[np.int64], limits: NDArray[np.int64], wait: int, frames: int, every: int
) -> list[Take]:
    """Take `wait` steps, and `every` more before each frame. A world stops once empty or too wide."""
    takes: dict[int, Take] = {}
    side, rows = worlds.active.shape[-1], np.arange(len(limits))

    def ended(extents: NDArray[np.int64]) -> NDArray[np.bool_]:
        """(worlds, frames)."""
        widths = extents.max(axis=-1)
        return np.asarray((widths == 0) | (widths > limits[rows, None]))

    for done in range(0, wait, _LOOK_EVERY):
        worlds.step(steps := min(_LOOK_EVERY, wait - done))
        seen, extents = boxes_of(worlds.active[:, None])
        corners, over = nearest_lap(seen[:, 0], corners, side), ended(extents)[:, 0]
        if over.any():
            flags = torch.from_numpy(over).to(worlds.active.device)
            for at, last in zip(np.flatnonzero(over).tolist(), worlds.active[flags, None], strict=True):
                takes[rows[at]] = Take(Film(last, corners[at, None], extents[at]), done + steps, True)
            worlds.retire(flags)
            rows, corners = rows[~over], corners[~over]
        if not len(rows):
            return [takes[row] for row in range(len(limits))]

    reel = worlds.active.new_empty(len(rows), frames, *worlds.active.shape[1:])
    for frame in range(frames):
        worlds.step(every)
        reel[:, frame] = worlds.active
    path, extents = boxes_of(reel)
    for frame in range(frames):
        corners = path[:, frame] = nearest_lap(path[:, frame], corners, side)
    for row, over, *film in zip(rows.tolist(), ended(extents), reel, path, extents, strict=True):
        if over.any():
            at = int(over.argmax())
            takes[row] = Take(Film(*(part[at : at + 1] for part in film)), wait + (at + 1) * every, True)
        else:
            takes[row] = Take(Film(*film), wait + frames * every, False)
    return [takes[row] for row in range(len(limits))]
