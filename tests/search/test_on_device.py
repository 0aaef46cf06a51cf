"""Searches whose worlds are stepped in batches on a device."""

import math

import numpy as np
import pytest
from support.devices import BATCHED

import leniarium
from leniarium.lenia.pattern import to_cells, to_grid
from leniarium.observe.centring import body_of
from leniarium.observe.forms import FORM_RADIUS
from leniarium.search.aml import Search
from leniarium.search.evaluation import evaluate
from leniarium.search.individual import Candidate, fingerprints_of
from leniarium.search.packing import pack
from leniarium.search.presets import load_settings
from leniarium.search.report import Batch

THESIS = {
    "size": 64,
    "steps": 30,
    "population": 12,
    "generations": 4,
    "warmup": {"catalogue_epochs": 0, "generations": 1},
    "archive.cells": 50,
}


@pytest.fixture(scope="module")
def animals(shared_data):
    """Small ones, which cost least."""
    catalogue = leniarium.read_patterns(shared_data / "chan" / "animals.json")
    return [one for one in catalogue if one.rule.R == 13 and one.rule.T == 10 and max(one.cells.shape) < 40]


def batch_of(patterns, known=()):
    candidates = [
        Candidate(key=key, generation=0, rule=one.rule, start=to_grid(one.cells))
        for key, one in enumerate(patterns, 1)
    ]
    return Batch(seed=1, candidates=tuple(candidates), known=fingerprints_of(known))


def with_kernel(pattern, **changes):
    kernels = (pattern.rule.kernels[0].model_copy(update=changes),)
    return leniarium.Pattern(pattern.rule.model_copy(update={"kernels": kernels}), pattern.cells)


@pytest.mark.parametrize("device", BATCHED)
def test_plain_evaluation_measures_chans_animals_and_textures_as_the_cpu_does(shared_data, animals, device):
    orbium = animals[0]
    slow = orbium.rule.model_copy(update={"T": 40})  # a texture is chaotic, and soon parts ways
    texture = leniarium.Pattern(slow, 0.3 * np.random.default_rng(0).random((1, 160, 160)))
    others = [
        with_kernel(texture, sigma=0.03),
        with_kernel(orbium, sigma=0.001),
        with_kernel(orbium, rings=(0.0,)),
    ]
    coloured = leniarium.read_patterns(shared_data / "chan" / "found-231.json")[0]
    settings = load_settings("thesis-4", {"size": 160, "steps": 55})
    batch = batch_of([*animals[::5], coloured, *others])
    found, expected = (evaluate(settings, batch, name).individuals for name in (device, "cpu"))

    assert len(found) == len(batch.candidates) - 1
    assert {one.category for one in found} == {"animal", "non-animal", "dead"}
    for ours, theirs in zip(found, expected, strict=True):
        assert (ours.key, ours.category, ours.fitness) == (theirs.key, theirs.category, theirs.fitness)
        for name, value in theirs.statistics:
            if name != "asymmetry" or math.hypot(*theirs.statistics.direction) > 0.01:
                assert getattr(ours.statistics, name) == pytest.approx(value, rel=1e-3, abs=1e-3), name
        assert ours.body.shape == theirs.body.shape
        assert np.abs(ours.body.astype(int) - theirs.body).max() <= 1
        assert (ours.fingerprint is None) == (theirs.fingerprint is None)
        assert ours.fingerprint is None or math.dist(ours.fingerprint, theirs.fingerprint) < FORM_RADIUS / 10


@pytest.mark.parametrize("device", BATCHED)
def test_the_ladder_keeps_retries_and_recognises_what_it_does_on_the_cpu(animals, device):
    settings, orbium = load_settings("discover", {"steps": 150}), animals[0]
    scutium = next(one for one in animals if one.code == "S1s")
    known = evaluate(settings, batch_of([scutium])).individuals
    narrow = with_kernel(orbium, sigma=0.0115)
    batch = batch_of(
        [scutium, narrow, with_kernel(orbium, sigma=0.002), with_kernel(orbium, sigma=0.06)], known
    )
    found, expected = (evaluate(settings, batch, name) for name in (device, "cpu"))

    assert found.sightings == expected.sightings == ((0, scutium.rule),)
    ((ours,), (theirs,)) = found.individuals, expected.individuals
    assert ours.rule == theirs.rule != narrow.rule
    assert (ours.key, ours.steps, ours.behaviour.name) == (theirs.key, theirs.steps, "gliding")
    assert math.dist(ours.fingerprint, theirs.fingerprint) < FORM_RADIUS / 10
    (replayed,) = leniarium.simulate(
        [leniarium.Pattern(ours.rule, to_cells(ours.start))], ours.steps, ours.size
    )
    assert np.abs(to_grid(body_of(replayed)).astype(int) - ours.body).max() <= 1


@pytest.mark.parametrize("device", BATCHED)
@pytest.mark.parametrize("preset", ["thesis-4", "map-elites"])
def test_a_candidate_comes_out_the_same_whatever_shares_its_batch(animals, preset, device):
    settings = load_settings(preset, {"size": 128, "steps": 150 if preset == "map-elites" else 20})
    batch = batch_of([*animals[:15:4], with_kernel(animals[0], sigma=0.002)])
    whole = evaluate(settings, batch, device).individuals
    apart = [
        one for at in range(5) for one in evaluate(settings, batch.chunk(at, at + 1), device).individuals
    ]
    assert len(whole) >= 3
    assert [pack(one) for one in whole] == [pack(one) for one in apart]


@pytest.mark.parametrize("device", BATCHED)
def test_a_search_begun_on_a_device_repeats_there_and_goes_on_on_the_cpu(device):
    settings = load_settings("thesis-4", THESIS)
    search = Search(settings, 3, device=device)
    for _ in range(3):
        search.play()
    begun, checkpoint = list(search.archive.elites.values()), search.checkpoint()

    def finish(name):
        resumed = Search.restore(settings, 3, checkpoint, begun, device=name)
        while not resumed.done:
            resumed.play()
        return resumed

    on_cpu, unbroken = finish("cpu"), leniarium.explore("thesis-4", 3, overrides=THESIS, device=device)
    assert begun and on_cpu.generation == 4
    assert max(on_cpu.archive.elites) > max(one.key for one in begun)
    assert {key: pack(one) for key, one in finish(device).archive.elites.items()} == {
        one.key: pack(one) for one in unbroken.elites
    }


def test_a_thesis_search_runs_on_the_triton_engine(triton_device):
    overrides = THESIS | {"size": 32, "steps": 10, "population": 3, "generations": 1, "sampler.R": 5}
    ours, theirs = (
        leniarium.explore("thesis-4", 3, overrides=overrides, device=name) for name in (triton_device, "cpu")
    )
    assert ours.elites
    assert {one.key: one.statistics.mass for one in ours.elites} == pytest.approx(
        {one.key: one.statistics.mass for one in theirs.elites}, abs=1e-4
    )
