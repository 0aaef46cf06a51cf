"""The measure of forms, against Chan's catalogue."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist

from leniarium import Pattern, read_patterns
from leniarium.lenia.resampling import turned
from leniarium.observe.census import take_census, verify_all
from leniarium.observe.forms import FINGERPRINT_SIZE, FORM_RADIUS, cover, nearest
from leniarium.observe.verification import DIED, SPLIT, SPREAD, verify


@pytest.fixture(scope="module")
def catalogue(shared_data):
    return read_patterns(shared_data / "chan" / "animals.json")


@pytest.fixture(scope="module")
def census(catalogue):
    return take_census(catalogue)


def test_the_catalogue_holds_about_280_forms_half_of_them_moving(catalogue, census):
    assert len(census.lasting) / len(catalogue) == pytest.approx(0.92, abs=0.02)
    assert len(census.forms) == pytest.approx(277, rel=0.05)
    assert len(census.moving) == pytest.approx(158, rel=0.12)
    assert census.found_in(census) == census.forms


def test_few_pairs_of_different_entries_match(census):
    assert 0.004 < (pdist(census.fingerprints) < FORM_RADIUS).mean() < 0.007


def test_a_turned_mirrored_and_rescaled_copy_matches_its_original(catalogue, census):
    def copy(i):
        pattern = Pattern(catalogue[i].rule, catalogue[i].cells[:, :: 1 if i % 2 else -1])
        return turned(pattern, 0.37 * i, round(pattern.rule.R * (1.0, 1.1, 1.2)[i % 3]))

    verdicts = verify_all([copy(i) for i in census.lasting])
    pairs = zip(verdicts, census.fingerprints, strict=True)
    matches = [np.linalg.norm(v.fingerprint - original) < FORM_RADIUS for v, original in pairs if v.lasting]
    assert len(matches) > 470
    assert np.mean(matches) > 0.97


@pytest.mark.parametrize(
    ("name", "behaviour", "symmetry"),
    [
        ("Orbium unicaudatus", "gliding", 1),
        ("Gyrorbium gyrans", "rotating", 1),
        ("Helicium solidus", "rotating", 2),
        ("Circium lithos opertus", "still", 0),
    ],
)
def test_behaviour_agrees_with_chans_descriptions(catalogue, name, behaviour, symmetry):
    life = verify(next(pattern for pattern in catalogue if pattern.name == name)).behaviour
    assert (life.name, life.symmetry) == (behaviour, symmetry)
    assert (life.period is not None) >= (behaviour == "rotating")


def test_speed_is_in_radii_a_unit_of_time(catalogue):
    assert verify(catalogue[0]).behaviour.speed == pytest.approx(0.47, abs=0.04)


def test_what_is_not_one_lasting_body_is_refused_with_its_reason(catalogue):
    orbium = catalogue[0]
    wide = orbium.rule.kernels[0].model_copy(update={"sigma": 0.05})
    pair = np.concatenate([orbium.cells, np.zeros((1, 20, 40)), orbium.cells], axis=2)
    assert verify(Pattern(orbium.rule, 0.2 * orbium.cells)).reason == DIED
    assert verify(Pattern(orbium.rule.model_copy(update={"kernels": (wide,)}), orbium.cells)).reason == SPREAD
    assert verify(Pattern(orbium.rule, pair)).reason == SPLIT


@given(st.integers(0, 2**32), st.integers(1, 60))
def test_nearest_and_cover_agree_with_plain_distances(seed, count):
    points = np.random.default_rng(seed).normal(0, 0.025, (count, FINGERPRINT_SIZE)).astype(np.float32)
    apart = cdist(points, points)
    assert np.allclose(nearest(points, points, 3)[0], np.sort(apart)[:, :3], atol=1e-5)
    forms = cover(points)
    assert (apart[np.arange(count), forms] < FORM_RADIUS + 1e-5).all()
    assert (pdist(points[np.unique(forms)]) > FORM_RADIUS - 1e-5).all()
