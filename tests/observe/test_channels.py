"""Forms and richness under rules of several kernels and channels."""

import math
from itertools import permutations

import numpy as np
import pytest

from leniarium import Pattern, read_patterns
from leniarium.lenia.resampling import turned
from leniarium.observe.census import rich_animals, take_census, verify_all
from leniarium.observe.forms import FORM_RADIUS
from leniarium.observe.richness import richness_of
from leniarium.observe.verification import SPLIT, verify


@pytest.fixture(scope="module")
def orbium(shared_data):
    return read_patterns(shared_data / "chan" / "animals.json")[0]


@pytest.fixture(scope="module")
def coloured(shared_data):
    return read_patterns(shared_data / "chan" / "found-231.json")


def wired(pattern, links, planes):
    """The first kernel of `pattern`, once for each (source, target)."""
    kernels = tuple(pattern.rule.kernels[0].model_copy(update={"source": a, "target": b}) for a, b in links)
    return Pattern(pattern.rule.model_copy(update={"kernels": kernels}), np.concatenate(planes))


def reordered(pattern, order):
    kernels = tuple(
        kernel.model_copy(update={"source": order.index(kernel.source), "target": order.index(kernel.target)})
        for kernel in pattern.rule.kernels
    )
    return Pattern(pattern.rule.model_copy(update={"kernels": kernels}), pattern.cells[list(order)])


def test_the_order_of_channels_makes_no_difference(coloured):
    first, *others = verify_all([reordered(coloured[0], order) for order in permutations(range(3))])
    for other in others:
        assert math.dist(first.fingerprint, other.fingerprint) < FORM_RADIUS / 10
        assert other.behaviour.name == first.behaviour.name


def test_an_empty_or_copied_channel_or_a_copied_kernel_is_no_new_form(orbium):
    body, empty = orbium.cells, 0 * orbium.cells
    padded = [
        wired(orbium, [(0, 0), (0, 0)], [body]),
        wired(orbium, [(0, 0), (1, 1)], [body, empty]),
        wired(orbium, [(0, 0), (1, 1)], [empty, body]),
        wired(orbium, [(0, 0), (0, 1), (1, 0), (1, 1)], [body, body]),
        wired(orbium, [(0, 1), (1, 0), (2, 2)], [body, body, empty]),
    ]
    census = take_census([orbium, *padded])
    assert (len(census.lasting), census.forms) == (6, [0])
    assert [len(rich.lasting) for rich in rich_animals(census)] == [0, 0]


def test_another_animal_in_the_second_channel_is_seen(shared_data):
    catalogue = read_patterns(shared_data / "chan" / "animals.json")
    disc = next(one for one in catalogue if one.name == "Circium lithos opertus")
    alone = verify(disc)
    _, height, width = alone.body.shape
    grown = Pattern(alone.rule, alone.body)

    def beside(gap):
        left, right = (np.pad(grown.cells, ((0, 0), (0, 0), pad)) for pad in ((0, gap), (gap, 0)))
        return wired(grown, [(0, 0), (1, 1)], [left, right])

    assert math.dist(verify(beside(width // 3)).fingerprint, alone.fingerprint) > FORM_RADIUS
    assert verify(beside(width + 3 * round(alone.rule.R))).reason == SPLIT
    assert richness_of(beside(height // 3)).channels == 1  # the two never sense each other


def test_chans_coloured_animals_match_their_turned_copies_and_not_each_other(coloured):
    census = take_census(coloured)
    copies = verify_all([turned(coloured[i], 1.1, coloured[i].rule.R) for i in census.lasting])
    pairs = zip(copies, census.fingerprints, strict=True)
    matches = [math.dist(copy.fingerprint, own) < FORM_RADIUS for copy, own in pairs if copy.lasting]
    assert len(matches) >= 10
    assert np.mean(matches) >= 0.8
    assert len(census.forms) >= 0.9 * len(census.lasting)
    assert len(rich_animals(census)[1].forms) >= 0.9 * len(census.forms)


def test_chans_animals_of_two_kernels_need_both_and_a_faint_third_does_not_matter(shared_data):
    glider = read_patterns(shared_data / "chan" / "found-212.json")[13]
    faint = glider.rule.kernels[0].model_copy(update={"weight": 0.001, "mu": 0.4})
    rule = glider.rule.model_copy(update={"kernels": (*glider.rule.kernels, faint)})
    assert richness_of(glider) == richness_of(Pattern(rule, glider.cells)) == (2, 1)
