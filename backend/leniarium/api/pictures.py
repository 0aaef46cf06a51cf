"""Thumbnails and animations, kept in a bounded cache and by the browser."""

import base64
import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from anyio import CapacityLimiter, to_thread
from fastapi import Request, Response
from numpy.typing import NDArray

from leniarium.analysis.filming import check_frames, framing, natural_stride, shoot
from leniarium.api.memo import Memo
from leniarium.api.schemas.queries import Animation, Still
from leniarium.errors import InputError
from leniarium.lenia.pattern import Cells, Pattern, place, to_cells
from leniarium.lenia.rendering import render_animation, render_still

Format = Literal["webp", "gif"]
CACHE_BYTES = 128 << 20
FPS = 25


@dataclass(frozen=True)
class _Picture:
    data: bytes
    tag: str


class Pictures:
    def __init__(self, stamp: str) -> None:
        self._stamp = stamp
        self._cache: Memo[_Picture] = Memo(CACHE_BYTES, lambda picture: len(picture.data) + 500)
        # Thumbnails never wait behind animations, and neither kind can take all of the server's threads.
        self._turns = {Still: CapacityLimiter(2), Animation: CapacityLimiter(3)}

    async def respond(
        self, request: Request, subject: Hashable, options: Still, format: Format, draw: Callable[[], bytes]
    ) -> Response:
        key = (subject, format, *options.model_dump(exclude={"v"}).values())
        picture = self._cache.get(key)
        if picture is None:
            data = await to_thread.run_sync(draw, limiter=self._turns[type(options)])
            picture = self._cache.put(key, _Picture(data, f'"{hashlib.sha256(data).hexdigest()[:24]}"'))
        # An id names another animal in another data folder, so only a stamped URL may be kept unasked.
        keep = "max-age=31536000, immutable" if options.v == self._stamp else "no-cache"
        headers = {"ETag": picture.tag, "Cache-Control": f"private, {keep}"}
        if picture.tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return Response(picture.data, headers=headers, media_type=f"image/{format}")

    def forget(self) -> None:
        self._cache.clear()


def _shown(options: Still, channels: int) -> slice:
    if options.channel is None:
        return slice(None)
    if options.channel >= channels:
        raise InputError(f"there is no channel {options.channel}: it has {channels}, counted from 0")
    return slice(options.channel, options.channel + 1)


def thumbnail(body: Cells, size: int, radius: float, options: Still) -> bytes:
    """At the scale of its animation, which can then take its place without a jump."""
    span = max(framing(size, radius, body).span, *body.shape[1:])
    return render_still(place(body[_shown(options, len(body))], span), options.pixels)


def animation(pattern: Pattern, size: int, options: Animation, format: Format) -> bytes:
    check_frames(options.frames, options.pixels**2)
    shown = _shown(options, pattern.rule.channels)
    camera = framing(size, pattern.rule.R, pattern.cells).within(2 * options.pixels)
    footage = shoot(pattern, size, camera, options.frames, natural_stride(pattern, size, options.frames))
    return render_animation(to_cells(footage.frames[:, shown]), format, options.pixels, FPS)


def data_url(plane: NDArray[np.float32]) -> str:
    return "data:image/webp;base64," + base64.b64encode(render_still(plane[None].clip(0, 1), 192)).decode()


def described(*media_types: str) -> dict[int | str, dict[str, object]]:
    """The OpenAPI description of a response that is not JSON."""
    return {200: {"content": {media_type: {} for media_type in media_types}}}
