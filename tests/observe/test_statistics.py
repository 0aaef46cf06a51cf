import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from leniarium.observe.bodies import find_bodies
from leniarium.observe.centring import body_of, centre_of
from leniarium.observe.statistics import classify, measure


def world_with(*blocks, size=64):
    world = np.zeros((1, size, size), np.float32)
    for top, left, height, width, value in blocks:
        world[0][np.ix_(np.arange(top, top + height) % size, np.arange(left, left + width) % size)] = value
    return world


@given(st.integers(0, 63), st.integers(0, 63))
def test_the_centre_and_the_body_are_right_across_an_edge(top, left):
    world = world_with((top, left, 7, 11, 0.5))
    assert np.round(centre_of(world), 3) % 64 == pytest.approx([(left + 5) % 64, (top + 3) % 64])
    assert np.array_equal(body_of(world), np.full((1, 7, 11), 0.5))


def test_statistics_follow_the_thesis_equations():
    statistics = measure(world_with((10, 60, 5, 5, 0.5)), world_with((10, 62, 5, 5, 0.5)))
    assert (statistics.mass, statistics.volume) == pytest.approx((12.5 / 64**2, 25 / 64**2))
    assert statistics.density == pytest.approx(0.5)
    assert statistics.direction == pytest.approx((2, 0), abs=1e-4)


def test_asymmetry_is_the_share_of_mass_that_lies_more_on_one_side():
    def heading_right(left):
        return world_with((20, left, 1, 4, 0.9), (28, left, 1, 4, 0.3))

    assert measure(heading_right(10), heading_right(11)).asymmetry == pytest.approx(-0.5, abs=1e-3)


@pytest.mark.parametrize(
    ("blocks", "category"),
    [
        ([], "dead"),
        ([(0, 0, 64, 64, 1)], "dead"),
        ([(0, 0, 64, 64, 0.4)], "dead"),
        ([(60, 60, 9, 9, 1)], "animal"),
        ([(5, 5, 9, 9, 0.05)], "non-animal"),
        ([(5, 0, 3, 64, 1)], "non-animal"),
        ([(left, left, 2, 2, 1) for left in range(0, 64, 4)], "non-animal"),
        ([(5, 0, 3, 64, 1), (30, 30, 4, 4, 1)], "animal"),
    ],
)
def test_the_three_classes(blocks, category):
    world = world_with(*blocks)
    assert classify(world, world, 5) == category


def test_a_body_must_be_there_for_two_steps():
    assert classify(world_with((5, 0, 3, 64, 1)), world_with((5, 5, 4, 4, 1)), 5) == "non-animal"


@given(st.integers(0, 2**32), st.floats(1, 7), st.booleans())
def test_bodies_are_the_components_of_cells_within_r(seed, R, wraps):
    rng = np.random.default_rng(seed)
    plane = (rng.uniform(0.2, 1, (24, 31)) * (rng.random((24, 31)) < 0.05)).astype(np.float32)
    cells = np.argwhere(plane)
    apart = np.abs(cells[:, None] - cells)
    apart = np.minimum(apart, plane.shape - apart) if wraps else apart
    count, labels = connected_components((apart**2).sum(axis=2) <= R * R)
    masses = np.bincount(labels, plane[plane > 0])
    share, finite = find_bodies(plane, R, wraps)
    assert share == pytest.approx(masses.max() / masses.sum())
    assert finite <= count if wraps else finite == count
