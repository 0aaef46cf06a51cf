"""A device measures as the CPU does."""

import math

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support.devices import BATCHED

from leniarium import Pattern, read_patterns
from leniarium.lenia.devices import resolve_device
from leniarium.observe.bodies import find_bodies
from leniarium.observe.device.bodies import EXACT_FROM, unities_of
from leniarium.observe.device.stage import DeviceStage
from leniarium.observe.forms import FORM_RADIUS
from leniarium.observe.stages import CPU
from leniarium.observe.verification import DIED, SPREAD, verify

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(scope="module")
def catalogue(shared_data):
    return read_patterns(shared_data / "chan" / "animals.json")


@given(st.integers(0, 2**32), st.sampled_from([0, 0.02, 0.1, 0.4]), st.floats(1, 6))
def test_flooding_finds_the_largest_body_that_union_find_does(seed, density, gap):
    rng, plane = np.random.default_rng(seed), np.zeros((32, 32), np.float32)
    plane[:24, :24] = rng.random((24, 24)) * (rng.random((24, 24)) < density)
    expected = find_bodies(plane, gap, False)[0]
    rolled = torch.from_numpy(np.roll(plane, 20, (0, 1)))
    (share,) = unities_of(rolled[None], torch.tensor([gap], dtype=torch.float64)).tolist()
    if expected > EXACT_FROM:
        assert share == pytest.approx(expected, abs=1e-5)
    else:
        assert share <= expected + 1e-5 and (share > 0) == (expected > 0)


@pytest.mark.parametrize("device", BATCHED)
def test_traces_agree_for_chans_animals_of_one_and_of_three_channels(shared_data, catalogue, device):
    small = [one for one in catalogue if max(one.cells.shape) + 3 * one.rule.reach < 128]
    patterns = [*small[::12], *read_patterns(shared_data / "chan" / "found-231.json")[:2]]
    stage = DeviceStage(resolve_device(device))

    def follow(stage, pattern):
        world = stage.start(pattern.rule, pattern.cells, 256, 200)
        return stage.trace(world.record(7, 2, wait=3), 0.27 * pattern.rule.R)

    assert len(patterns) > 12
    for pattern, ours in zip(patterns, stage.run(lambda one: follow(stage, one), patterns, 256), strict=True):
        theirs = follow(CPU, pattern)
        for name in ("mass", "centre", "radius", "harmonics"):
            assert getattr(ours, name) == pytest.approx(getattr(theirs, name), rel=1e-4, abs=1e-4), (
                pattern.name
            )
        assert ours.unity.clip(EXACT_FROM) == pytest.approx(theirs.unity.clip(EXACT_FROM), abs=1e-3)


@pytest.mark.parametrize("device", BATCHED)
def test_verdicts_agree_on_chans_animals_and_on_what_dies_or_spreads(catalogue, device):
    named = {one.code: one for one in reversed(catalogue)}
    orbium = named["O2u"]

    def widened(sigma):
        kernels = (orbium.rule.kernels[0].model_copy(update={"sigma": sigma}),)
        return Pattern(orbium.rule.model_copy(update={"kernels": kernels}), orbium.cells)

    patterns = [
        *(named[code] for code in ("O2u", "OG2g", "S1s", "C0v", "H3s")),
        widened(0.005),
        widened(0.04),
    ]
    stage = DeviceStage(resolve_device(device))
    verdicts = stage.run(lambda one: verify(one, stage=stage), patterns, 256)
    assert [verdict.reason for verdict in verdicts[-2:]] == [DIED, SPREAD]
    assert len({verdict.behaviour.name for verdict in verdicts if verdict.lasting}) >= 3
    for pattern, ours in zip(patterns, verdicts, strict=True):
        theirs = verify(pattern)
        assert ours.reason == theirs.reason, pattern.name
        if theirs.lasting:
            assert math.dist(ours.fingerprint, theirs.fingerprint) < FORM_RADIUS / 10, pattern.name
            assert ours.behaviour.name == theirs.behaviour.name
            assert ours.behaviour.speed == pytest.approx(theirs.behaviour.speed, abs=0.005)
