"""Parts are either refused together, with a reason, or they run."""

from functools import cache
from typing import get_args

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support.runs import plain

from leniarium.errors import InputError
from leniarium.search.aml import Search
from leniarium.search.evaluation import appraise, evaluate
from leniarium.search.individual import Individual
from leniarium.search.packing import pack, unpack
from leniarium.search.presets import load_settings
from leniarium.search.report import Batch, Outcome
from leniarium.search.settings import Settings
from leniarium.search.starters import starter_patterns

TINY = {
    "cvt": {"cells": 12},
    "forms": {"cells": 12},
    "unstructured": {"target": 4, "refresh": 2},
    "goals": {"capacity": 6, "initial": 2, "refresh": 2},
    "grid": {"cells": 16, "refresh": 2},
    "pareto": {"remembered": 0.5, "refresh": 2},
    "autoencoder": {"latents": 3, "training_steps": 3},
    "thesis": {"crossover": 0.5, "flips": 0.5, "grid_rate": 0.5},
    "steps": {"crossover": 0.5, "flips": 0.5, "restructuring": 0.3},
} | {kind: {"latents": 3} for kind in ("picture-vae", "fingerprint-vae", "projection", "pca")}
PARTS = {
    name: [one().kind for one in get_args(Settings.model_fields[name].annotation)]
    for name in ("sampler", "variation", "evaluation", "fitness", "descriptor", "archive")
}


@cache
def some_founders():
    """Few random samples are animals. The last of these has several channels, where a starter does."""
    patterns = starter_patterns()
    return [appraise(one) for one in (*patterns[:2], max(patterns, key=lambda one: len(one.cells)))]


def tiny(kinds):
    plain_worlds = kinds["evaluation"] == "plain"
    scale = {"size": 48, "steps": 20} if plain_worlds else {"size": 128, "steps": 150}
    parts = {name: {"kind": kind} | TINY.get(kind, {}) for name, kind in kinds.items()}
    return load_settings("discover", {"generations": 3, "population": 6, "rebuilds": [1]} | scale | parts)


def contents(search):
    return [(plain(elite), search.archive.placements[key]) for key, elite in search.archive.elites.items()]


def check_that_restores_change_nothing(chosen, founders=()):
    steady, broken, placements = Search(chosen, 1, founders, "cpu"), Search(chosen, 1, founders, "cpu"), {}
    while not steady.done:
        steady.play()
        batch = unpack(Batch, pack(broken.ask()))
        report = broken.tell([unpack(Outcome, pack(evaluate(chosen, batch)))])
        placements = {key: at for key, at in placements.items() if key not in report.removed} | report.placed
        elites = [unpack(Individual, pack(elite)) for elite in broken.archive.elites.values()]
        broken = Search.restore(chosen, 1, broken.checkpoint(), elites[::-1], founders, "cpu")
    assert contents(broken) == contents(steady)
    assert placements == steady.archive.placements
    return steady


@settings(max_examples=settings.default.max_examples * 3 // 2)
@given(st.fixed_dictionaries({name: st.sampled_from(kinds) for name, kinds in PARTS.items()}), st.booleans())
def test_every_accepted_combination_runs_and_restores_change_nothing(kinds, bred):
    try:
        chosen = tiny(kinds)
    except InputError as error:
        assert ".kind = " in str(error)
        assume(False)
    founders = [one for one in some_founders() if max(one.body.shape) <= chosen.size] if bred else []
    check_that_restores_change_nothing(chosen, founders)


@pytest.mark.parametrize("preset", ["novelty-local", "aurora", "imgep", "map-elites"])
def test_a_preset_evolves_animals_and_restores_change_nothing(preset):
    changes = {
        "aurora": {"rebuilds": [2], "descriptor.training_steps": 20, "archive.target": 10},
        "imgep": {"archive.initial": 2, "archive.refresh": 2},
    }
    chosen = load_settings(preset, {"generations": 5, "population": 70} | changes.get(preset, {}))
    elites = check_that_restores_change_nothing(chosen).archive.elites.values()
    assert any(elite.parents for elite in elites)
    assert all(elite.category == "animal" and elite.fingerprint is not None for elite in elites)
    assert all((elite.cppn is not None) == (preset == "imgep") for elite in elites)


@pytest.mark.parametrize(
    ("preset", "overrides", "reason"),
    [
        ("aurora", {"archive.kind": "forms"}, "needs evaluation.kind = ladder"),
        ("aurora", {"evaluation.kind": "plain"}, "autoencoder reads fingerprints"),
        ("aurora", {"fitness.kind": "movement"}, "needs evaluation.kind = plain"),
        ("aurora", {"sampler.kind": "noise"}, "noise fills the world, and the screen drops"),
        ("imgep", {"sampler.extent": "world"}, "cppn fills the world"),
        ("imgep", {"steps": 100}, "150 steps or more"),
        ("imgep", {"archive.kind": "grid", "descriptor.latents": 20}, "grid over 20 dimensions"),
        ("map-elites", {"descriptor.measures": ["mass", "mass"]}, "each measure once"),
        ("map-elites", {"descriptor.measures": ["charm"]}, "descriptor.measures"),
        ("map-elites", {"weights_from": 1}, "statistics has no weights"),
        ("novelty-only", {"evaluation.kind": "plain", "size": 512}, "population × size²"),
        ("novelty-only", {"fitness.steps": 7}, "multiple of 5"),
        ("thesis-1", {"descriptor.kind": "statistics"}, "learns nothing, so set warmup.generations = 0"),
        ("thesis-3", {"descriptor.kind": "pca"}, "needs descriptor.kind = picture-vae"),
        ("discover", {"evaluation.channels": 2}, "more kernels or channels than"),
    ],
)
def test_a_senseless_combination_is_refused_with_the_reason(preset, overrides, reason):
    with pytest.raises(InputError, match=reason):
        load_settings(preset, overrides)
