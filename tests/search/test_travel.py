"""The distance and mobility fitnesses, and the screen that finds bodies for them."""

import math

import numpy as np
import pytest

import leniarium
from leniarium.lenia.pattern import Pattern, to_cells, to_grid
from leniarium.observe.centring import body_of, centre_of
from leniarium.observe.measurements import Behaviour
from leniarium.observe.verification import DIED, SPLIT, SPREAD
from leniarium.search.evaluation import evaluate
from leniarium.search.evaluation.screening import screen
from leniarium.search.fitness import DistanceFitness, MobilityFitness
from leniarium.search.fitness.life import Life
from leniarium.search.individual import Candidate, fingerprints_of
from leniarium.search.presets import load_settings
from leniarium.search.report import Batch


@pytest.fixture(scope="module")
def orbium(shared_data):
    patterns = leniarium.read_patterns(shared_data / "chan" / "animals.json")
    return next(one for one in patterns if one.code == "O2u")


def score(fitness, pattern):
    return fitness.score(Life(pattern.rule, None, None, (), to_grid(pattern.cells)), None)


def candidate(rule, cells):
    return Candidate(key=0, generation=0, rule=rule, start=to_grid(cells))


def test_distance_is_what_the_reference_engine_shows_and_no_edge_cuts_it(orbium):
    start, end = (leniarium.simulate([orbium], steps, 256, engine="reference")[0] for steps in (0, 100))
    distance = score(DistanceFitness(), orbium)
    assert distance == pytest.approx(math.dist(centre_of(start), centre_of(end)) / orbium.rule.R, rel=0.01)
    assert score(DistanceFitness(steps=2000), orbium) == pytest.approx(20 * distance, rel=0.05)


def test_mobility_discounts_a_change_of_mass(orbium):
    grown = Pattern(orbium.rule, body_of(leniarium.simulate([orbium], 300, 128)[0]))
    swollen = Pattern(orbium.rule, np.minimum(1.1 * grown.cells, 1))
    steady, shrinking = (
        score(MobilityFitness(), one) / score(DistanceFitness(), one) for one in (grown, swollen)
    )
    assert steady > 0.8
    assert shrinking == pytest.approx(math.exp(-0.1 / 1.1 / 0.1), abs=0.08)


def test_what_dies_on_the_way_goes_nowhere(orbium):
    assert score(DistanceFitness(), Pattern(orbium.rule, 0.3 * orbium.cells)) == 0


@pytest.mark.parametrize("trial", ["plain", "screen", "ladder"])
def test_every_evaluation_gives_an_animal_the_same_distance_and_a_texture_none(orbium, trial):
    noise = np.random.default_rng(0).random((1, 128, 128), np.float32) * 0.4
    rule = orbium.rule.model_copy(update={"kernels": (leniarium.Kernel(mu=0.2, sigma=0.04),)})
    candidates = candidate(orbium.rule, orbium.cells), candidate(rule, noise).model_copy(update={"key": 1})
    settings = load_settings("fitness-only", {"evaluation.kind": trial, "size": 128})
    outcome = evaluate(settings, Batch(seed=0, candidates=candidates, known=fingerprints_of([])))
    animal, *textures = outcome.individuals
    assert animal.fitness == pytest.approx(score(DistanceFitness(), orbium), rel=0.03)
    assert [one.fitness for one in textures] == ([0] if trial == "plain" else [])


def test_the_screen_keeps_a_single_body_that_replays_and_says_why_it_drops_the_rest(orbium):
    rule, cells = orbium.rule, to_cells(to_grid(orbium.cells))
    grown = screen(candidate(rule, cells), 128, 200)
    assert np.array_equal(grown.world, leniarium.simulate([Pattern(rule, cells)], 200, 128)[0])

    fertile = rule.model_copy(update={"kernels": (leniarium.Kernel(mu=0.15, sigma=0.04),)})
    flock = np.concatenate([cells, np.zeros_like(cells), cells], axis=2)
    others = candidate(rule, 0.3 * cells), candidate(fertile, cells), candidate(rule, flock)
    assert [screen(one, 256, 200) for one in others] == [DIED, SPREAD, SPLIT]


def test_a_breeder_is_no_single_body_and_goes_nowhere(orbium):
    behaviour = Behaviour(name="emitting", speed=0.1, period=5, symmetry=1, radius=1)
    life = Life(orbium.rule, None, behaviour, (), to_grid(orbium.cells))
    assert (DistanceFitness().score(life, None), MobilityFitness().score(life, None)) == (0, 0)
