"""A finite pattern over time: its mass, centre, size, and angular harmonics ring by ring."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from leniarium.lenia.compilation import brief, compiled, inlined, inner
from leniarium.lenia.engines.cpu.fourier import multiply
from leniarium.lenia.engines.cpu.vectors import LANES
from leniarium.lenia.engines.cpu.world import Recording
from leniarium.lenia.resampling import bordered, sample
from leniarium.observe.bodies import find_bodies
from leniarium.observe.moments import moments

RINGS, HARMONICS = 8, 16
SPAN = 2.0  # the outer edge of the last ring, in radii of gyration
ANGLES, CIRCLES = 64, 2  # samples around a circle, and circles in a ring
UNITY_EVERY = 5  # frames

_TURNS = 2 * np.pi / ANGLES * np.arange(ANGLES)
DIRECTIONS = np.stack([np.sin(_TURNS), np.cos(_TURNS)])
_WAVES = (np.exp(-1j * np.outer(_TURNS, np.arange(HARMONICS))) / (ANGLES * CIRCLES)).astype(np.complex64)
_WAVE_VECTORS = _WAVES.view(np.float32).reshape(ANGLES, -1, LANES).transpose(1, 0, 2).copy()


class Trace(NamedTuple):
    """A row for each frame. Lengths are in cells.

    Mass, centre, radius and unity are those of each cell's fullest channel.
    """

    mass: NDArray[np.float64]
    centre: NDArray[np.float64]
    """(y, x), unwrapped."""
    radius: NDArray[np.float64]
    """Of gyration."""
    harmonics: NDArray[np.complex64]
    """[frame, ring, harmonic], with `RINGS` rings for each channel in turn. They scale with the radius."""
    unity: NDArray[np.float64]
    """The largest body's share of the mass, in every fifth frame, counted from the last."""


@inlined
def _fullest(world: Any) -> Any:
    plane = world[0]
    for channel in range(1, len(world)):
        plane = np.maximum(plane, world[channel])
    return plane


@inner
def _sample_rings(plane: Any, mid_y: float, mid_x: float, radius: float, rings: Any) -> None:
    for circle in range(RINGS * CIRCLES):
        r = (circle + 0.5) / (RINGS * CIRCLES) * SPAN * radius
        for angle in range(ANGLES):
            value = sample(plane, mid_y + r * DIRECTIONS[0, angle], mid_x + r * DIRECTIONS[1, angle])
            rings[circle // CIRCLES, angle] += value


@compiled
def trace(recording: Recording, gap: float) -> Trace:
    """Cells within `gap` of each other are one body."""
    channels, boxes, cells = recording
    frames, vectors = len(boxes), len(_WAVE_VECTORS)
    mass, centre, radius = np.zeros(frames), np.zeros((frames, 2)), np.zeros(frames)
    harmonics = np.zeros((frames, channels * RINGS, vectors, LANES), np.float32)
    unity = np.zeros((frames + UNITY_EVERY - 1) // UNITY_EVERY)
    rings, part = np.empty((RINGS, ANGLES), np.float32), np.empty((RINGS, LANES), np.float32)
    for frame in range(frames):
        top, left, height, width, at = boxes[frame]
        world = cells[at : at + channels * height * width].reshape(channels, height, width)
        plane = _fullest(world)
        mass[frame], mid_y, mid_x, radius[frame], _ = moments(plane)
        centre[frame, 0], centre[frame, 1] = top + mid_y, left + mid_x
        if (frames - 1 - frame) % UNITY_EVERY == 0:
            unity[frame // UNITY_EVERY] = find_bodies(plane, gap, False)[0]

        for channel in range(channels):
            rings[:] = 0
            _sample_rings(bordered(world[channel]), mid_y, mid_x, radius[frame], rings)
            for vector in range(vectors):
                multiply(rings, RINGS, ANGLES, _WAVE_VECTORS[vector], part)
                for ring in range(RINGS):
                    for lane in range(LANES):
                        harmonics[frame, channel * RINGS + ring, vector, lane] = part[ring, lane]
    waves = harmonics.reshape(frames, channels * RINGS, -1).view(np.complex64)
    return Trace(mass, centre, radius, waves, unity)


def joined(traces: list[Trace]) -> Trace:
    return Trace(*(np.concatenate(parts) for parts in zip(*traces, strict=True)))


@brief
def pace(centres: Any, R: float, T: float, every: int) -> float:
    """How fast the centre moves, in R per T steps. Strides of 10 steps leave out the jitter of the grid."""
    lag, total = min(max(1, 10 // every), len(centres) - 1), 0.0
    for frame in range(lag, len(centres)):
        now, then = centres[frame], centres[frame - lag]
        total += math.hypot(now[0] - then[0], now[1] - then[1])
    return total / ((len(centres) - lag) * lag * every) * T / R
