"""The four set-ups, against §4 of Lehman and Stanley (2011)."""

from types import SimpleNamespace

import numpy as np
import pytest
from deap import base, tools
from hypothesis import given
from hypothesis import strategies as st
from support.runs import made_up

import leniarium
from leniarium.lenia.resampling import turned
from leniarium.observe.census import take_census
from leniarium.search.archives import Pareto
from leniarium.search.archives.objectives import Traits, objectives_of, ranks_of
from leniarium.search.breeding import seeded
from leniarium.search.morphology import morphology_of
from leniarium.search.presets import load_settings
from leniarium.search.starters import starter_patterns

SET_UPS = ("fitness-only", "novelty-only", "novelty-global", "novelty-local")


def test_the_presets_have_the_papers_numbers_and_differ_only_in_their_objectives():
    presets = [load_settings(name) for name in SET_UPS]
    assert [one.archive.objectives for one in presets] == list(SET_UPS)
    first, *others = (
        one.model_dump(exclude={"description": ..., "archive": {"objectives"}}) for one in presets
    )
    assert others == [first] * 3
    one = presets[0]
    assert (one.population, one.generations, one.fitness.kind) == (1000, 500, "distance")
    assert (one.archive.neighbours, one.archive.tournament) == (15, 2)
    assert (one.variation.crossover, one.variation.power, one.variation.fresh) == (0.75, 0.25, 0)


@pytest.mark.parametrize(
    ("set_up", "expected"),
    [
        ("fitness-only", [[5, 1 / 2], [1, 1 / 2], [3, 1]]),
        ("novelty-only", [[5, 1 / 2], [2.5, 1 / 2], [2.5, 1]]),
        ("novelty-global", [[5, 5, 1 / 2], [2.5, 1, 1 / 2], [2.5, 3, 1]]),
        ("novelty-local", [[5, 2, 1 / 2], [2.5, 0, 1 / 2], [2.5, 1, 1 / 2]]),
    ],
)
def test_objectives_match_a_case_worked_by_hand(set_up, expected):
    """A population at 0, 1 and 3, and one of the past at 4. Each has two neighbours."""
    points = np.array([[0], [1], [3], [4]], np.float32)
    traits = Traits(points, np.array([5.0, 1, 3, 3]), np.array([1, 1, 2, 2]))
    assert objectives_of(set_up, traits, 3, 2) == pytest.approx(np.array(expected))


def test_a_copy_is_a_neighbour_and_an_individual_is_not_its_own():
    traits = Traits(np.zeros((4, 3), np.float32), np.arange(4.0), np.ones(4, np.int64))
    assert objectives_of("novelty-local", traits, 4, 15).tolist() == [
        [0, beaten, 1 / 4] for beaten in range(4)
    ]


@given(st.integers(2, 3), st.integers(1, 80), st.integers(1, 20), st.integers(0, 999))
def test_fronts_are_those_of_debs_quadratic_sort_ties_included(width, count, levels, seed):
    objectives = np.random.default_rng(seed).integers(levels, size=(count, width)).astype(float)
    fitness = type("Fitness", (base.Fitness,), {"weights": (1,) * width})
    rivals = [
        SimpleNamespace(row=row, fitness=fitness(tuple(values))) for row, values in enumerate(objectives)
    ]
    fronts = tools.sortNondominated(rivals, count)
    expected = {rival.row: rank for rank, front in enumerate(fronts) for rival in front}
    assert dict(enumerate(ranks_of(objectives).tolist())) == expected


def test_the_best_fronts_survive_and_tournaments_of_two_favour_them():
    population, rng = Pareto(objectives="fitness-only").build(2), np.random.default_rng(0)
    population.insert([made_up(key, fitness=key) for key in range(4)], np.zeros((4, 3), np.float32))
    population.settle(rng)
    assert list(population.elites) == [2, 3]
    with seeded(rng):
        winners = [parent.key for parent in population.select(4000, rng)]
    assert winners.count(3) / 4000 == pytest.approx(3 / 4, abs=0.03)


@pytest.mark.parametrize(("set_up", "kept"), [("novelty-global", False), ("novelty-local", True)])
def test_only_local_competition_keeps_the_best_of_a_poor_niche(set_up, kept):
    places = np.concatenate([np.linspace(0, 2, 20), 10 + np.linspace(0, 0.1, 20)])
    fitness = np.concatenate([100 + np.arange(20), np.arange(20)])
    population = Pareto(objectives=set_up, neighbours=5).build(20)
    crowd = [made_up(key, fitness=score) for key, score in enumerate(fitness)]
    population.insert(crowd, places[:, None].astype(np.float32))
    population.settle(np.random.default_rng(0))
    assert (39 in population.elites) == kept


def test_morphology_is_blind_to_turning_and_rescaling():
    patterns = starter_patterns()[:6]
    copies = [turned(pattern, 0.7, round(1.2 * pattern.rule.R)) for pattern in patterns]
    first, second = (
        morphology_of(
            [made_up(0, rule=one.rule, body=np.rint(255 * one.cells).astype(np.uint8)) for one in group]
        )
        for group in (patterns, copies)
    )
    assert np.abs(first - second)[:, :2].max() < 0.05
    assert np.abs(first - second)[:, 2].mean() < 0.2
    assert 0 <= first.min() < first.max() <= 3


def test_fitness_finds_real_gliders_and_novelty_finds_more_shapes():
    fit, novel = (
        leniarium.explore(name, 1, generations=25, overrides={"population": 60}) for name in SET_UPS[:2]
    )
    assert len(fit.elites) == len(novel.elites) == 60
    assert {at.cell for at in fit.placements} == {None}
    assert min(elite.fitness for elite in fit.elites + novel.elites) >= 0
    best = sorted(fit.elites, key=lambda elite: -elite.fitness)[:5]
    assert take_census([elite.pattern() for elite in best]).moving
    assert best[0].fitness > 2
    assert morphology_of(novel.elites).var(axis=0).sum() > 2 * morphology_of(fit.elites).var(axis=0).sum()
