import numpy as np
import pytest

import leniarium
from leniarium.analysis.filming import Camera, framing, shoot
from leniarium.errors import InputError
from leniarium.lenia.pattern import Pattern, to_grid


@pytest.fixture(scope="module")
def orbium(shared_data):
    return next(
        one for one in leniarium.read_patterns(shared_data / "chan/animals.json") if one.code == "O2u"
    )


def test_a_followed_glider_stays_whole_and_in_the_middle_as_it_crosses_the_edge(orbium):
    camera = framing(64, 13, orbium.cells)
    footage = shoot(orbium, 64, camera, count=60, every=5)
    assert np.linalg.norm(footage.path[-1] - footage.path[0]) > 2 * 64
    frames = footage.frames[:, 0] / 255
    assert camera.span < 40
    np.testing.assert_allclose(frames.sum(axis=(1, 2)), footage.mass * 64**2, rtol=0.01)
    for profile in (frames.sum(axis=1), frames.sum(axis=2)):
        middles = profile @ np.arange(camera.span) / profile.sum(axis=1)
        np.testing.assert_allclose(middles, (camera.span - 1) / 2, atol=0.15)


def test_the_whole_world_is_what_simulate_gives(orbium):
    footage = shoot(orbium, 256, Camera(256, follows=False), count=70, skip=10)
    expected = to_grid(leniarium.simulate([orbium], steps=79, size=256)[0])
    assert np.abs(footage.frames[-1].astype(int) - expected).max() <= 1


def test_a_shrunk_view_keeps_the_mass(orbium):
    footage = shoot(orbium, 128, Camera(128, follows=False).within(64), count=2)
    assert footage.frames.shape == (2, 1, 64, 64)
    assert footage.frames[0].mean() / 255 == pytest.approx(footage.mass[0], rel=0.01)


def test_a_texture_and_an_empty_world_are_not_followed():
    for cells in (np.ones((1, 64, 64), np.float32), np.zeros((1, 1, 1), np.float32)):
        assert framing(64, 13, cells) == Camera(64, follows=False)


def test_the_path_of_a_dead_world_stays_put(orbium):
    footage = shoot(Pattern(orbium.rule, orbium.cells * 0), 64, None, count=3)
    assert footage.path.tolist() == [[32, 32]] * 3


def test_too_much_work_is_refused_with_the_limit(orbium):
    with pytest.raises(InputError, match=r"limit .* is 2,384"):
        shoot(orbium, 2048, None, count=10, every=1000)
