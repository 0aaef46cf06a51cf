import io

import numpy as np
import pytest
from PIL import Image, ImageSequence

from leniarium.lenia.rendering import BACKGROUND, colourise, contact_sheet, render_animation, render_still


def blob(x, size=48):
    rows, columns = np.mgrid[:size, :size]
    return np.exp(-((rows - size / 2) ** 2 + (columns - x) ** 2) / 30).astype(np.float32)[None]


def lightness(colours):
    """CIE L* of sRGB colours."""
    shares = np.asarray(colours) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    luminance = linear @ [0.2126, 0.7152, 0.0722]
    return np.where(luminance > 0.008856, 116 * np.cbrt(luminance) - 16, 903.3 * luminance)


def test_lightness_rises_evenly_from_the_background():
    (colours,) = colourise(np.linspace(0, 1, 18, dtype=np.float32)[None, None])
    rises = np.diff(lightness(colours))
    assert tuple(colours[0]) == BACKGROUND
    assert 0.8 * rises.mean() < rises.min() <= rises.max() < 1.2 * rises.mean()


def test_each_channel_and_each_overlap_has_its_own_colour():
    mixes = np.array([[index >> channel & 1 for index in range(8)] for channel in range(3)], np.float32)
    (colours,) = colourise(mixes[:, None]).astype(int)
    assert tuple(colours[0]) == BACKGROUND
    assert min(np.abs(colours[a] - colours[b]).sum() for a in range(8) for b in range(a)) > 40


@pytest.mark.parametrize("channels", [1, 3, 16])
def test_a_still_is_a_square_with_the_cells_unstretched_in_its_middle(channels):
    image = Image.open(io.BytesIO(render_still(np.ones((channels, 4, 16), np.float32), 64)))
    lit = lightness(image.convert("RGB")) > 50
    assert (image.format, image.size) == ("WEBP", (64, 64))
    assert lit[24:40].all()
    assert not lit[:21].any() and not lit[43:].any()


def test_upscaling_is_smooth():
    sheet = contact_sheet([blob(24)], columns=1, pixels=480)
    assert np.abs(np.diff(lightness(sheet)[240])).max() < 3


@pytest.mark.parametrize("format", ["webp", "gif"])
@pytest.mark.parametrize("channels", [1, 3])
def test_an_animation_loops_and_shows_each_frame_without_a_trail(format, channels):
    frames = np.stack([blob(x).repeat(channels, 0) for x in range(10, 40, 2)])
    image = Image.open(io.BytesIO(render_animation(frames, format)))
    assert (image.format, image.n_frames, image.info["loop"]) == (format.upper(), 15, 0)
    for cells, shown in zip(frames, ImageSequence.Iterator(image), strict=True):
        assert np.abs(lightness(shown.convert("RGB")) - lightness(colourise(cells))).max() < 12


def test_a_contact_sheet_fills_its_rows_in_order():
    full, empty = np.ones((1, 5, 5), np.float32), np.zeros((2, 3, 9), np.float32)
    sheet = contact_sheet([full, empty, empty, full, full], columns=3, pixels=32)
    assert sheet.size == (96, 64)
    assert (lightness(sheet)[16::32, 16::32] > 50).tolist() == [[True, False, False], [True, True, False]]
