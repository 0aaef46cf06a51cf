"""Dividers and emitters, against Chan's `found` files and constructed cases."""

import math

import numpy as np
import pytest
from support.guns import glider_gun

from leniarium import Pattern, read_patterns, simulate
from leniarium.lenia.resampling import turned
from leniarium.observe.broods import GAP, find_brood, pieces_of
from leniarium.observe.census import breeders, take_census
from leniarium.observe.forms import FORM_RADIUS
from leniarium.observe.verification import SPLIT, SPREAD, verify


@pytest.fixture(scope="module")
def found(shared_data):
    return read_patterns(shared_data / "chan" / "found-212.json")


@pytest.fixture(scope="module")
def catalogue(shared_data):
    return read_patterns(shared_data / "chan" / "animals.json")


@pytest.mark.parametrize("index", [40, 41, 42])
def test_chans_cells_divide_and_a_newborn_parts_when_it_is_said_to(found, index):
    brood, rule = find_brood(found[index]), found[index].rule
    assert brood.behaviour.name == "dividing"
    (world,) = simulate([Pattern(rule, brood.newborn)], brood.steps, 256)
    assert len(pieces_of(brood.newborn, GAP * rule.R)) == 1
    assert len(pieces_of(world, GAP * rule.R)) > 1


def test_a_turned_divider_has_the_same_form_and_no_steady_animal_has(found):
    own, copy = (find_brood(one).fingerprint for one in (found[41], turned(found[41], 0.9, 23)))
    assert math.dist(own, copy) < FORM_RADIUS
    assert math.dist(own, verify(found[13]).fingerprint) > FORM_RADIUS


def test_a_lattice_or_a_texture_that_only_spreads_does_not_breed(found, catalogue):
    orbium = catalogue[0]
    wide = orbium.rule.kernels[0].model_copy(update={"sigma": 0.05})
    for pattern in found[26], Pattern(orbium.rule.model_copy(update={"kernels": (wide,)}), orbium.cells):
        assert verify(pattern).reason == SPREAD
        assert find_brood(pattern) is None


def test_gliders_that_were_only_put_side_by_side_do_not_breed(found, catalogue):
    orbium = catalogue[0]
    pair = np.concatenate([orbium.cells[:, :, ::-1], np.zeros((1, 20, 20)), orbium.cells], axis=2)
    for pattern in Pattern(orbium.rule, pair), found[9], found[10]:
        assert verify(pattern).reason in (SPLIT, SPREAD)
        assert find_brood(pattern) is None


def test_a_divider_is_seen_in_any_channel(found):
    cell = found[41]
    moved = tuple(kernel.model_copy(update={"source": 1, "target": 1}) for kernel in cell.rule.kernels)
    rule = cell.rule.model_copy(update={"kernels": cell.rule.kernels + moved})
    assert (
        find_brood(Pattern(rule, np.concatenate([0 * cell.cells, cell.cells]))).behaviour.name == "dividing"
    )


def test_lifes_spaceships_do_not_breed_though_their_parts_would(catalogue):
    patterns = [pattern for pattern in catalogue if pattern.rule.R == 2]
    assert len(patterns) > 5
    assert not breeders(patterns, take_census(patterns))


def test_a_gun_that_goes_on_shedding_gliders_is_an_emitter():
    gun = glider_gun()
    brood = find_brood(gun)
    assert brood.behaviour.name == "emitting"
    (world,) = simulate([gun], 3 * brood.steps, 512)
    gaits = [verify(Pattern(gun.rule, piece)).behaviour for piece in pieces_of(world, GAP * gun.rule.R)]
    assert sum(gait is not None and gait.name == "gliding" for gait in gaits) >= 2


def test_a_gun_with_too_weak_a_pump_is_not():
    assert find_brood(glider_gun(pump=0.5)) is None
