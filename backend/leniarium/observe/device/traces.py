"""`observe.traces.trace` for a batch of films. Only the traces leave the device."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from leniarium.lenia.engines.device.filming import Film
from leniarium.lenia.engines.device.lockstep import together
from leniarium.lenia.engines.device.memory import in_batches, room_on
from leniarium.observe.device.bodies import unities_of
from leniarium.observe.traces import ANGLES, CIRCLES, DIRECTIONS, HARMONICS, RINGS, SPAN, UNITY_EVERY, Trace

_COPIES = 8  # of the frames, which tracing holds at once


def _moments(planes: Tensor, corners: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Mass, centre (y, x) from the corner, and radius of gyration."""
    side = planes.shape[-1]
    profiles = torch.stack([planes.sum(dim=axis, dtype=torch.float64) for axis in (2, 1)], dim=1)
    places = (torch.arange(side, device=planes.device) - corners[..., None]) % side
    mass = profiles[:, 0].sum(dim=1)
    shares = profiles / mass.clamp(min=1e-300)[:, None, None]
    centre = (shares * places).sum(dim=2)
    spread = (shares * (places - centre[..., None]) ** 2).sum(dim=(1, 2))
    return mass.float(), centre.float(), spread.clamp(min=0.25).sqrt().float()


def _harmonics(frames: Tensor, corners: Tensor, centre: Tensor, radius: Tensor) -> Tensor:
    """(frames, channels × rings, harmonics), from samples that are interpolated bilinearly."""
    count, channels, side, _ = frames.shape
    circles = (np.arange(RINGS * CIRCLES) + 0.5) / (RINGS * CIRCLES) * SPAN
    offsets = torch.from_numpy((circles[:, None] * DIRECTIONS[:, None]).reshape(2, -1)).to(centre)
    points = centre[..., None] + radius[:, None, None] * offsets  # [frame, axis, sample]
    pair = torch.arange(2, device=frames.device)[:, None]
    near = points.floor()[:, :, None] + pair  # [frame, axis, 2, sample]
    weights = (1 - (near - points[:, :, None]).abs()) * ((near >= 0) & (near < side))
    index = (near.long() + corners[..., None, None]) % side
    cells = (index[:, 0, :, None] * side + index[:, 1, None]).reshape(count, 1, -1)
    values = frames.flatten(2).gather(2, cells.expand(-1, channels, -1)).view(count, channels, 2, 2, -1)
    samples = ((values * weights[:, None, None, 1]).sum(dim=3) * weights[:, None, 0]).sum(dim=2)
    rings = samples.view(count, channels * RINGS, CIRCLES, ANGLES).mean(dim=2)
    waves: Tensor = torch.fft.rfft(rings, norm="forward")[..., :HARMONICS]
    return waves


def _trace_batch(films: Sequence[tuple[Film, float]]) -> list[Trace]:
    reel = torch.stack([film.frames for film, _ in films])
    paths = np.array([film.corners for film, _ in films])
    count, length = reel.shape[:2]
    corners, planes = torch.from_numpy(paths).to(reel.device).flatten(0, 1), reel.amax(dim=2)
    mass, centre, radius = _moments(planes.flatten(0, 1), corners)
    harmonics = _harmonics(reel.flatten(0, 1), corners, centre, radius)
    sampled = planes[:, (length - 1) % UNITY_EVERY :: UNITY_EVERY]
    gaps = torch.tensor([gap for _, gap in films], dtype=torch.float64, device=reel.device)
    unity = unities_of(sampled.flatten(0, 1), gaps.repeat_interleave(sampled.shape[1]))

    masses, centres, radii, unities = (
        part.double().view(count, -1, *part.shape[1:]).cpu().numpy() for part in (mass, centre, radius, unity)
    )
    waves = harmonics.contiguous().view(count, length, -1, HARMONICS).cpu().numpy()
    return [
        Trace(masses[i], centres[i] + (film.corners + film.origin), radii[i], waves[i], unities[i])
        for i, (film, _) in enumerate(films)
    ]


def traces_of(films: Sequence[tuple[Film, float]]) -> list[Trace]:
    """Of one or more films of one shape, each with its gap."""
    frames = films[0][0].frames
    return in_batches(_trace_batch, films, room_on(str(frames.device)) // (_COPIES * frames.nbytes))


@dataclass(frozen=True)
class _Tracing:
    shape: torch.Size
    length: float = 0

    def __call__(self, films: list[tuple[Film, float]]) -> list[Trace]:
        return traces_of(films)


def trace(film: Film, gap: float) -> Trace:
    """In lockstep with other films."""
    return together(_Tracing(film.frames.shape), (film, gap))
