"""Searches over several kernels and channels."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.guns import glider_gun

import leniarium
from leniarium.lenia.formats import format_patterns, parse_patterns
from leniarium.lenia.kernels import check_rule
from leniarium.lenia.pattern import Pattern, to_cells, to_grid
from leniarium.lenia.rule import Rule
from leniarium.observe.census import rich_animals, take_census
from leniarium.observe.centring import body_of
from leniarium.search.aml import Search
from leniarium.search.breeding import seeded
from leniarium.search.evaluation import appraise
from leniarium.search.evaluation.ladder import PLAIN, climb
from leniarium.search.gate import Gate, Known
from leniarium.search.individual import Candidate
from leniarium.search.packing import pack
from leniarium.search.presets import load_settings
from leniarium.search.samplers import PatchSampler
from leniarium.search.starters import starter_patterns
from leniarium.search.trials import Ladder
from leniarium.search.variation.bodies import HEIR
from leniarium.search.variation.drift import drift
from leniarium.search.variation.wiring import Bounds, restructure


def bred(preset, founders, **overrides):
    search = Search(load_settings(preset, overrides), 1, [appraise(one) for one in founders], device="cpu")
    while not search.done:
        search.play()
    return search


@given(st.integers(0, 2**32), st.integers(1, 3), st.integers(1, 3))
def test_restructured_rules_stay_in_bounds_and_fit_chans_program(seed, kernels, channels):
    with seeded(rng := np.random.default_rng(seed)):
        genome = PatchSampler(rings=3, kernels=(kernels,), channels=(channels,)).sample(rng, 256)
        rule, cells = genome.rule, to_cells(genome.start)
        for _ in range(12):
            rule, cells, _ = restructure(drift(rule), cells, Bounds(rings=3, kernels=3, channels=3))
            check_rule(Rule.model_validate(rule.model_dump()))
            driving = Counter(kernel.target for kernel in rule.kernels)
            assert len(driving) == len(cells) == rule.channels <= 3
            assert len(set(driving.values())) == 1 and driving[0] <= 3
    assert parse_patterns(format_patterns([Pattern(rule, cells)]))[0].rule == rule


@pytest.mark.parametrize(("preset", "kind"), [("discover-kernels", 0), ("discover-channels", 1)])
def test_a_preset_finds_animals_that_use_their_rules_and_replay(preset, kind):
    result = leniarium.explore(preset, seed=1, generations=3, overrides={"population": 200})
    steady = [elite for elite in result.elites if not elite.behaviour.breeds]
    rich = rich_animals(take_census([elite.pattern() for elite in steady]))[kind]
    assert len(rich.forms) >= 0.8 * len(steady) > 10
    for elite in result.elites:
        assert (elite.rule.channels > 1) == bool(kind)
        (world,) = leniarium.simulate([Pattern(elite.rule, to_cells(elite.start))], elite.steps, elite.size)
        assert np.array_equal(to_grid(body_of(world)), elite.body)


def test_a_classic_animal_grows_into_one_that_needs_several_kernels():
    classic = [one for one in starter_patterns() if len(one.rule.kernels) == 1][:6]
    elites = bred("discover-kernels", classic, generations=2, population=200).archive.elites.values()
    assert "add kernel" in {elite.origin for elite in elites}
    assert min(len(elite.rule.kernels) for elite in elites) > 1


def test_dividers_are_kept_and_bred_from_through_a_restore(shared_data):
    dividers = leniarium.read_patterns(shared_data / "chan" / "found-212.json")[41:43]
    search = bred("discover-kernels", dividers, generations=2, population=20)
    elites = list(search.archive.elites.values())
    assert "dividing" in {elite.behaviour.name for elite in elites}
    restored = Search.restore(search.settings, 1, search.checkpoint(), elites, [appraise(dividers[0])], "cpu")
    assert pack(restored.ask()) == pack(search.ask())


def test_a_kernel_that_covers_no_cell_is_never_kept():
    glider = starter_patterns()[0]
    speck = glider.rule.kernels[0].model_copy(update={"radius": 0.01, "weight": 0.0})
    rule = glider.rule.model_copy(update={"kernels": (*glider.rule.kernels, speck)})
    candidate = Candidate(key=1, generation=0, rule=rule, start=to_grid(glider.cells))
    assert climb(candidate, 256, 360, Gate(Known.under(Ladder())), Ladder())[1] == PLAIN


def test_the_ladder_keeps_an_emitter_only_if_asked_to():
    gun = glider_gun()
    candidate = Candidate(key=1, generation=0, rule=gun.rule, start=to_grid(gun.cells), origin=HEIR)
    kept, other = (
        climb(candidate, 256, 360, Gate(Known.under(Ladder())), Ladder(broods=broods))[1]
        for broods in (True, False)
    )
    assert kept.behaviour.name == "emitting"
    assert isinstance(other, str) or not other.behaviour.breeds
