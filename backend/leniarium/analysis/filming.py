"""A camera on a living pattern: it follows the animal, or watches the whole world."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from leniarium.analysis.work import check_work, step_work
from leniarium.errors import InputError
from leniarium.lenia.pattern import Cells, Grid, Pattern, place, to_grid
from leniarium.lenia.simulation import film, simulate
from leniarium.limits import MAX_REQUEST_WORK, MAX_SERVED_CELLS
from leniarium.observe.centring import centre_of

HELD_CELLS = 2**22  # of whole worlds at a time
FRAMES_PER_TIME = 5  # so that an animal moves at the same pace whatever its T


@dataclass(frozen=True)
class Camera:
    span: int
    """The cells along a side of its view."""
    follows: bool
    shrink: int = 1
    """The cells along a side of a pixel."""

    def within(self, pixels: int) -> "Camera":
        shrink = math.ceil(self.span / pixels)
        return Camera(self.span - self.span % shrink, self.follows, shrink)

    @property
    def side(self) -> int:
        return self.span // self.shrink


@dataclass(frozen=True)
class Footage:
    frames: Grid
    """(frames, channels, side, side); no frames if there was no camera."""
    mass: NDArray[np.float64]
    path: NDArray[np.float64]
    """(frames, 2): the centre (x, y), not wrapped."""
    world: Cells
    """As it is where the next frame would be."""


def framing(size: int, R: float, body: Cells, *others: Cells) -> Camera:
    """A camera that keeps `body` in view, and those of `others` that are not spread over the whole world."""
    if max(body.shape[1:]) > 0.9 * size:
        return Camera(size, follows=False)  # a texture has no centre
    radii = [_radius(cells) for cells in (body, *others) if max(cells.shape[1:]) <= 0.9 * size]
    if not max(radii):
        return Camera(size, follows=False)
    return Camera(min(size, 2 * math.ceil(1.15 * max(radii) + 0.2 * R + 1)), follows=True)


def natural_stride(pattern: Pattern, size: int, count: int) -> int:
    """The steps between frames of an animation."""
    affordable = MAX_REQUEST_WORK // 10 // (count * step_work(pattern.rule, size))
    return max(1, min(round(pattern.rule.T / FRAMES_PER_TIME), affordable))


def shoot(
    pattern: Pattern, size: int, camera: Camera | None, count: int, every: int = 1, skip: int = 0
) -> Footage:
    """`count` frames, at steps skip, skip + every, …"""
    rule, side = pattern.rule, camera.side if camera else 0
    check_work(rule, size, skip + count * every)
    check_frames(count, rule.channels * side * side)
    world = simulate([pattern], skip, size)[0] if skip else place(pattern.cells, size)
    frames = np.empty((count, rule.channels, side, side), np.uint8)
    mass, path = np.empty(count), np.empty((count, 2))
    centre = (size / 2, size / 2)
    worlds = _worlds(Pattern(rule, world), size, count + 1, every)
    for index, world in zip(range(count), worlds, strict=False):
        mass[index] = world.mean()
        centre = path[index] = centre_of(world) if mass[index] > 0 else centre
        if camera:
            frames[index] = to_grid(_view(world, centre, camera, smooth=rule.R >= 6))
    return Footage(frames, mass, np.unwrap(path, period=size, axis=0), next(worlds).copy())


def check_frames(count: int, cells: int) -> None:
    if count * cells > MAX_SERVED_CELLS:
        raise InputError(
            f"at most {MAX_SERVED_CELLS // cells} frames of that size can be had at once, not {count}"
        )


def _worlds(pattern: Pattern, size: int, count: int, every: int) -> Iterator[Cells]:
    world = pattern.cells
    yield world
    stretch = max(1, HELD_CELLS // world.size)
    for done in range(1, count, stretch):
        worlds = film(Pattern(pattern.rule, world), min(stretch, count - done) * every, size, every)
        yield from worlds[1:]
        world = worlds[-1]


def _view(world: Cells, centre: tuple[float, float], camera: Camera, smooth: bool) -> Cells:
    if camera.follows:
        corner = np.array(centre) - (camera.span - 1) / 2
        # Whole cells would make a glider shake, but blending would blur Life's cells.
        (left, top), (across, down) = np.divmod(corner if smooth else corner.round(), 1)
        reach = np.arange(camera.span + 1)
        view = world.take(int(top) + reach, 1, mode="wrap").take(int(left) + reach, 2, mode="wrap")
        view = view[:, :-1] + np.float32(down) * np.diff(view, axis=1)
        view = view[:, :, :-1] + np.float32(across) * np.diff(view, axis=2)
    else:
        view = world[:, : camera.span, : camera.span]
    if camera.shrink > 1:
        starts = np.arange(0, camera.span, camera.shrink)
        view = np.add.reduceat(np.add.reduceat(view, starts, 1), starts, 2)
        view /= camera.shrink**2
    return view


def _radius(cells: Cells) -> float:
    """How far its farthest cell lies from its centre, in cells."""
    plane = cells.sum(axis=0)
    rows, columns = np.nonzero(plane > 0.02)
    if not len(rows):
        return 0.0
    weights = plane[rows, columns]
    y, x = np.average(rows, weights=weights), np.average(columns, weights=weights)
    return float(np.hypot(rows - y, columns - x).max()) + 0.5
