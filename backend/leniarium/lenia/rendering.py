"""Pictures of worlds: stills, animations and contact sheets."""

import io
from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from leniarium.errors import InputError
from leniarium.lenia.pattern import Cells, place, to_grid

BACKGROUND = (8, 10, 24)

# Lightness rises at an even pace along these, so a brighter cell is always a fuller one.
_RAMP = (
    BACKGROUND,
    (27, 33, 79),
    (38, 63, 134),
    (28, 99, 162),
    (16, 136, 170),
    (40, 171, 162),
    (118, 201, 143),
    (202, 224, 134),
    (255, 246, 204),
)
PALETTE = (
    np.column_stack(
        [
            np.interp(np.linspace(0, 1, 256), np.linspace(0, 1, len(_RAMP)), band)
            for band in np.transpose(_RAMP)
        ]
    )
    .round()
    .astype(np.uint8)
)

# Several channels shine like coloured lamps. Every overlap of the first three has its own hue.
LAMPS = np.array(
    [
        (245, 115, 30),
        (20, 200, 175),
        (125, 80, 250),
        (120, 230, 80),
        (245, 60, 110),
        (245, 225, 70),
        (60, 160, 255),
    ],
    np.float32,
)


def colourise(cells: Cells) -> NDArray[np.uint8]:
    """(height, width, 3) colours. Pass `cells[c : c + 1]` to see one channel of several."""
    return np.asarray(_picture(cells, None).convert("RGB"))


def render_still(cells: Cells, pixels: int | None = None) -> bytes:
    """A WebP picture. With `pixels`, it is a square of that side with the cells in its middle."""
    buffer = io.BytesIO()
    _picture(cells, pixels).convert("RGB").save(buffer, "WEBP", quality=85, method=0)
    return buffer.getvalue()


def render_animation(
    frames: Cells | Sequence[Cells],
    format: Literal["webp", "gif"] = "webp",
    pixels: int | None = None,
    fps: float = 30,
) -> bytes:
    """A looping animation of (frames, channels, height, width). `pixels` is as for a still."""
    if not len(frames):
        raise InputError("an animation needs at least one frame")
    first, *rest = (_picture(frame, pixels) for frame in frames)
    buffer = io.BytesIO()
    # With key frames, libwebp encodes each frame twice to see which kind is smaller.
    options = {"quality": 85, "method": 0, "kmax": 0} if format == "webp" else {"optimize": False}
    first.save(
        buffer, format, save_all=True, append_images=rest, duration=round(1000 / fps), loop=0, **options
    )
    return buffer.getvalue()


def contact_sheet(bodies: Sequence[Cells], columns: int, pixels: int) -> Image.Image:
    """The bodies in rows of `columns`, each in a square of `pixels` with a margin."""
    rows = max(1, -(-len(bodies) // columns))
    sheet = Image.new("RGB", (columns * pixels, rows * pixels), BACKGROUND)
    margin = pixels // 16
    for index, body in enumerate(bodies):
        row, column = divmod(index, columns)
        sheet.paste(_picture(body, pixels - 2 * margin), (column * pixels + margin, row * pixels + margin))
    return sheet


def _picture(cells: Cells, pixels: int | None) -> Image.Image:
    """Cells are scaled before they are coloured, so that an edge passes through the ramp's own colours."""
    if pixels is not None and cells.shape[1:] != (pixels, pixels):
        cells = place(cells, max(1, *cells.shape[1:]))
    planes = [Image.fromarray(plane) for plane in to_grid(cells)]
    if pixels is not None:
        planes = [plane.resize((pixels, pixels), Image.Resampling.BICUBIC) for plane in planes]
    if len(planes) > 1:
        return _shine(planes)
    planes[0].putpalette(PALETTE.tobytes())
    return planes[0]


def _shine(planes: list[Image.Image]) -> Image.Image:
    """Screen blending: each lamp lights a share of what the others left dark."""
    picture = Image.new("RGB", planes[0].size, BACKGROUND)
    for index, plane in enumerate(planes):
        plane.putpalette(
            np.outer(np.linspace(0, 1, 256), LAMPS[index % len(LAMPS)]).astype(np.uint8).tobytes()
        )
        picture = ImageChops.screen(picture, plane.convert("RGB"))
    return picture
