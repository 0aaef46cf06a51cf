import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leniarium.lenia.resampling import rotation, trim, warp
from leniarium.search.shapes import oval

CELLS = 0.1 + 0.9 * np.random.default_rng(0).random((2, 9, 13), np.float32)


def test_the_identity_and_a_quarter_turn_blur_nothing():
    assert np.allclose(warp(CELLS, np.eye(2)), CELLS, atol=1e-5)
    assert np.allclose(warp(CELLS, rotation(math.pi / 2)), np.rot90(CELLS, axes=(1, 2)), atol=1e-5)


@given(st.floats(0, 7), st.floats(0.6, 2))
def test_mass_scales_with_area_at_any_angle(angle, scale):
    cells = oval(30, 50)[None]
    assert warp(cells, scale * rotation(angle)).sum() == pytest.approx(scale**2 * cells.sum(), rel=0.02)


def test_trimming_removes_only_the_empty_border():
    assert np.array_equal(trim(np.pad(CELLS, ((0, 0), (3, 1), (0, 7)))), CELLS)
    assert trim(np.zeros((2, 5, 5), np.float32)).shape == (2, 1, 1)
