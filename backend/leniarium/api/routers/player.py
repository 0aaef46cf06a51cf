"""An individual alive: raw frames, its path, and what becomes of it under another rule."""

import base64
import zlib
from collections.abc import Hashable
from typing import Annotated

import numpy as np
from fastapi import APIRouter, Query

from leniarium.analysis.filming import Camera, Footage, framing, shoot
from leniarium.analysis.variants import outcome_of, survival_map, under_rule
from leniarium.analysis.work import roomy_size
from leniarium.api.cards import individual
from leniarium.api.schemas.individuals import Individual
from leniarium.api.schemas.inspection import (
    Frames,
    KernelCurves,
    NewVariant,
    Preview,
    RuleEdit,
    SurvivalMap,
    Track,
)
from leniarium.api.schemas.queries import Beginning, Shot
from leniarium.api.services import LIVE, LONG, Served, Services
from leniarium.api.shelving import add_patterns
from leniarium.api.subjects import living, load_subject, start_of
from leniarium.lenia.kernels import growth_curve, kernel_profile
from leniarium.lenia.pattern import Pattern
from leniarium.lenia.rendering import LAMPS, PALETTE
from leniarium.lenia.rule import Rule
from leniarium.limits import MAX_KERNELS, MAX_STEPS, MAX_SURVIVAL_SIDE

router = APIRouter(tags=["player"])

TRACK_POINTS = 400
CURVE_POINTS = 241


@router.get("/palette")
async def get_palette() -> list[tuple[int, int, int]]:
    """The colour (red, green, blue) of each of the 256 values of a one-channel cell."""
    return [(red, green, blue) for red, green, blue in PALETTE.tolist()]


@router.get("/lamps")
async def get_lamps() -> list[tuple[int, int, int]]:
    """The colour of each of several channels, in turn. They are screen-blended over the palette's first."""
    return [(red, green, blue) for red, green, blue in LAMPS.astype(int).tolist()]


@router.get("/individuals/{individual_id}/frames", dependencies=LIVE)
def get_frames(individual_id: int, shot: Annotated[Shot, Query()], services: Served) -> Frames:
    """Its cells over a stretch of steps, which may lie past those that it was evaluated for."""
    subject = load_subject(services.database, individual_id)
    body = living(subject)
    pattern = start_of(subject) if shot.begin == "start" else body
    camera = framing(subject.size, subject.rule.R, body.cells, pattern.cells)
    return _frames(services, individual_id, pattern, subject.size, camera, shot)[0]


@router.get("/individuals/{individual_id}/track", dependencies=LIVE)
def get_track(
    individual_id: int,
    services: Served,
    steps: Annotated[int | None, Query(ge=1, le=MAX_STEPS, description="Left out, those evaluated.")] = None,
    begin: Beginning = "start",
) -> Track:
    """Its mass and its path over time."""
    subject = load_subject(services.database, individual_id)
    steps = steps or max(subject.steps, 100)
    every = -(-steps // TRACK_POINTS)
    pattern = start_of(subject) if begin == "start" else living(subject)
    return _track(shoot(pattern, subject.size, None, steps // every + 1, every), 0, every)


@router.get("/individuals/{individual_id}/curves")
def get_curves(individual_id: int, services: Served) -> list[KernelCurves]:
    """The cross-section and the growth curve of each kernel."""
    return _curves(load_subject(services.database, individual_id).rule)


@router.post("/individuals/{individual_id}/preview", dependencies=LIVE)
def preview_rule(
    individual_id: int, body: RuleEdit, shot: Annotated[Shot, Query()], services: Served
) -> Preview:
    """Its frames under another rule. Its cells are scaled with R. Nothing is stored."""
    subject = load_subject(services.database, individual_id)
    pattern = under_rule(start_of(subject) if shot.begin == "start" else living(subject), body.rule)
    grown = body.rule.R > subject.rule.R or body.rule.reach > subject.rule.reach
    size = max(subject.size, roomy_size(pattern) if grown else 0, *pattern.cells.shape[1:])
    camera = framing(size, 3 * body.rule.R, pattern.cells)  # with room to grow
    frames, footage = _frames(services, (individual_id, body.rule), pattern, size, camera, shot)
    return Preview(frames=frames, category=outcome_of(footage.world, body.rule), curves=_curves(body.rule))


@router.post("/individuals/{individual_id}/variants", status_code=201, dependencies=LONG)
def keep_variant(individual_id: int, body: NewVariant, services: Served) -> Individual:
    """Put its grown body under another rule in the library, as its child."""
    pattern = under_rule(living(load_subject(services.database, individual_id)), body.rule)
    named = Pattern(pattern.rule, pattern.cells, body.name)
    (kept,) = add_patterns(services.database, [named], "edit", parent=individual_id).items
    with services.database.read() as session:
        return individual(session, kept.individual_id)


@router.get("/individuals/{individual_id}/survival", dependencies=LONG)
def get_survival_map(
    individual_id: int,
    services: Served,
    kernel: Annotated[int, Query(ge=0, lt=MAX_KERNELS)] = 0,
    resolution: Annotated[int, Query(ge=3, le=MAX_SURVIVAL_SIDE)] = 13,
    steps: Annotated[int, Query(ge=1, le=MAX_STEPS)] = 200,
) -> SurvivalMap:
    """What its grown body becomes at each μ and σ around those of one kernel."""
    found = survival_map(living(load_subject(services.database, individual_id)), kernel, resolution, steps)
    return SurvivalMap(mu=found.mu, sigma=found.sigma, steps=steps, outcomes=found.outcomes)


def _frames(
    services: Services, life: Hashable, pattern: Pattern, size: int, camera: Camera, shot: Shot
) -> tuple[Frames, Footage]:
    camera = (camera if shot.view == "follow" else Camera(size, follows=False)).within(shot.pixels)
    paused = services.paused_worlds.get((life, shot.begin, shot.start))
    if paused is None:
        footage = shoot(pattern, size, camera, shot.count, shot.every, skip=shot.start)
    else:
        footage = shoot(Pattern(pattern.rule, paused), size, camera, shot.count, shot.every)
    services.paused_worlds.put((life, shot.begin, shot.start + shot.count * shot.every), footage.world)
    packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
    cells = base64.b64encode(packer.compress(footage.frames.tobytes()) + packer.flush()).decode()
    track = _track(footage, shot.start, shot.every)
    return Frames(**dict(track), shape=footage.frames.shape, cells=cells, span=camera.span), footage


def _track(footage: Footage, start: int, every: int) -> Track:
    x, y = footage.path.round(3).T.tolist()
    steps = list(range(start, start + len(x) * every, every))
    return Track(step=steps, mass=footage.mass.tolist(), x=x, y=y)


def _curves(rule: Rule) -> list[KernelCurves]:
    curves = []
    for kernel in rule.kernels:
        r = np.linspace(0, kernel.radius, CURVE_POINTS)
        low, high = kernel.mu - 4 * kernel.sigma, kernel.mu + 4 * kernel.sigma
        # The peak gets points of its own, since it may be far narrower than the axis.
        axis = np.linspace(min(0, low), max(2 * kernel.mu, high, 0.3), CURVE_POINTS // 3)
        u = np.union1d(axis, np.linspace(low, high, 2 * CURVE_POINTS // 3 + 1))
        growth = growth_curve(rule.growth, kernel.mu, kernel.sigma, u)
        curves.append(
            KernelCurves(
                r=r.tolist(), height=kernel_profile(kernel, r).tolist(), u=u.tolist(), growth=growth.tolist()
            )
        )
    return curves
