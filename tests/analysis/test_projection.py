import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ortho_group

from leniarium.analysis.projection import lay_out


def cloud(count, dimensions=8, seed=0):
    return np.arange(count), np.random.default_rng(seed).normal(size=(count, dimensions)).astype(np.float32)


def test_elites_hold_still_as_others_come_and_go():
    ids, descriptors = cloud(500)
    early = lay_out(ids[:100], descriptors[:100], 0, None)
    later = lay_out(ids[50:], descriptors[50:], 0, early)
    assert later.number == early.number
    np.testing.assert_allclose(later.points[:50], early.points[50:])


def test_the_first_map_shows_the_two_widest_directions():
    ids, descriptors = cloud(500)
    descriptors[:, 3] *= 20
    descriptors[:, 6] *= 8
    points = lay_out(ids, descriptors, 0, None).points
    assert abs(np.corrcoef(points[:, 0], descriptors[:, 3])[0, 1]) > 0.99
    assert abs(np.corrcoef(points[:, 1], descriptors[:, 6])[0, 1]) > 0.99


@pytest.mark.parametrize("seed", range(5))
def test_a_rebuild_that_turns_and_shakes_the_descriptors_hardly_moves_the_map(seed):
    ids, descriptors = cloud(400, seed=seed)
    before = lay_out(ids, descriptors, 0, None)
    shaken = descriptors + 0.2 * cloud(400, seed=100 + seed)[1]
    after = lay_out(ids, 3 * shaken @ ortho_group.rvs(8, random_state=seed) + 5, 1, before)
    assert after.number == before.number + 1
    assert np.linalg.norm(after.points - before.points, axis=1).mean() < 0.25


def test_a_map_fitted_to_one_elite_is_fitted_again_as_the_archive_grows():
    ids, descriptors = cloud(200)
    layout = lay_out(ids[:1], descriptors[:1], 0, None)
    layout = lay_out(ids, 50 * descriptors, 0, layout)
    assert np.square(layout.points).sum(axis=1).mean() == pytest.approx(1)


@given(st.integers(1, 40), st.integers(0, 5), st.sampled_from([0, 1e-20, 1, 1e6]))
def test_any_archive_gets_finite_points(count, dimensions, scale):
    ids, descriptors = cloud(count, dimensions)
    first = lay_out(ids, scale * descriptors, 0, None)
    second = lay_out(ids, scale * cloud(count, dimensions + 1)[1], 1, first)
    for layout in (first, second):
        assert layout.points.shape == (count, 2)
        assert np.isfinite(layout.points).all()
