"""CPPNs, small steps, crossover and flips."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError
from support.runs import made_up

from leniarium.lenia.rule import Kernel, Rule
from leniarium.search.breeding import seeded
from leniarium.search.cppn import Cppn, Node, random_nodes
from leniarium.search.samplers import CppnSampler
from leniarium.search.variation import StepVariation, ThesisVariation
from leniarium.search.variation.drift import MOST_MU, drift
from leniarium.search.variation.mixing import cross_grids, cross_rules, flip


@pytest.fixture
def rng():
    with seeded(rng := np.random.default_rng(0)):
        yield rng


def drawn(key, rng):
    genome = CppnSampler().sample(rng, 256)
    return made_up(key, rule=genome.rule, start=genome.start, cppn=genome.cppn)


@pytest.mark.parametrize("mu", [0.5, 0.8])
def test_drift_never_raises_mu_to_where_rules_set_like_putty(rng, mu):
    rule = Rule(R=13, T=10, kernels=(Kernel(mu=mu, sigma=0.1),))
    children = np.array([drift(rule).kernels[0].mu for _ in range(500)])
    assert children.max() == pytest.approx(max(mu, MOST_MU), abs=0.005)
    assert np.median(children) == pytest.approx(mu, rel=0.08)


def test_a_cppn_draws_its_function_of_position():
    nodes = (
        Node(activation="sine", weights=(0, 2, 0, 0)),
        Node(activation="sigmoid", weights=(0.5, 0, 1, -1, 3)),
    )
    y, x = np.mgrid[-1.75:2:0.5, -1.75:2:0.5]
    expected = (np.tanh(0.5 + y - np.hypot(x, y) + 3 * np.sin(2 * x)) + 1) / 2
    assert Cppn(nodes=nodes, side=8).draw(2) == pytest.approx(np.stack([255 * expected] * 2), abs=0.51)


@given(st.integers(0, 999))
def test_a_cppn_stays_sound_through_any_descent(seed):
    with seeded(np.random.default_rng(seed)):
        cppn, mate = (Cppn(nodes=random_nodes(), side=9, patch=True) for _ in range(2))
        for _ in range(30):
            cppn, mate = mate.crossed(cppn).mutated(1, 1), cppn
    assert np.array_equal(Cppn.model_validate_json(cppn.model_dump_json()).draw(), cppn.draw())


@pytest.mark.parametrize("weights", [(1, 2), (0, 0, 0, 1e30), (0, 0, 0, float("nan"))])
def test_a_damaged_cppn_is_refused(weights):
    with pytest.raises(ValidationError):
        Cppn.model_validate({"side": 8, "nodes": [{"activation": "sine", "weights": weights}]})


@pytest.mark.parametrize("kind", [StepVariation, ThesisVariation])
def test_children_inherit_a_cppn_that_evolves_and_draws_their_start(kind, rng):
    parent, mate, variation = drawn(0, rng), drawn(1, rng), kind(crossover=0.3, flips=0.3)
    children = [variation.vary(parent, mate, rng) for _ in range(300)]
    assert all(np.array_equal(child.start, child.cppn.draw()) for child in children)
    assert {len(child.cppn.nodes) for child in children} > {5}
    mirrored = [child.start for child in children if child.origin == "flip"]
    assert mirrored
    assert all(np.array_equal(start, start[:, :, ::-1]) for start in mirrored)


def test_steps_crossover_and_flips_happen_at_their_rates(rng):
    parent, mate = made_up(0), made_up(1)
    steps = [StepVariation(restructuring=0).vary(parent, mate, rng) for _ in range(3000)]
    moves = np.log([child.rule.kernels[0].mu / parent.rule.kernels[0].mu for child in steps])
    moved = moves[np.abs(moves) > 1e-3]
    assert (len(moved) / 3000, moved.std()) == pytest.approx((0.25, 0.25), abs=0.025)
    assert {child.parents for child in steps} == {(0,)}

    mixed = [ThesisVariation(crossover=0.75, flips=0.2).vary(parent, mate, rng) for _ in range(2000)]
    assert np.mean([child.parents == (0, 1) for child in mixed]) == pytest.approx(0.75, abs=0.03)
    assert np.mean([child.origin == "flip" for child in mixed]) == pytest.approx(0.2, abs=0.03)


def test_crossed_grids_are_one_parent_up_to_a_line_and_the_other_beyond_it(rng):
    first, second = np.full((2, 8, 8), 10, np.uint8), np.full((2, 8, 8), 200, np.uint8)
    children = [cross_grids(first, second)[0].astype(int) for _ in range(200)]
    for child in children:
        edges = sorted(np.count_nonzero(np.diff(child, axis=axis)) for axis in (0, 1))
        assert (set(child.ravel()), edges) == ({10, 200}, [0, 8])
    assert len({child.tobytes() for child in children}) == 7 * 2 * 2


def test_crossed_rules_take_each_shared_gene_from_either_parent(rng):
    kernels = Kernel(mu=0.1, sigma=0.01, rings=(1, 0.5, 0.25)), Kernel(mu=0.3, sigma=0.03, rings=(0.75,))
    first, second = (Rule(R=20, T=10, kernels=(kernel,)) for kernel in kernels)
    found = {(k.mu, k.sigma, k.rings) for _ in range(50) for k in cross_rules(first, second).kernels}
    growths = (0.1, 0.01), (0.3, 0.03)
    assert found == {(*growth, (inner, 0.5, 0.25)) for growth in growths for inner in (1, 0.75)}


def test_a_flip_keeps_one_half_and_mirrors_it(rng):
    grid = np.arange(12, dtype=np.uint8).reshape(1, 3, 4)
    halves = grid[:, :, [0, 1, 1, 0]], grid[:, :, [3, 2, 2, 3]], grid[:, [0, 1, 0]], grid[:, [2, 1, 2]]
    assert {flip(grid).tobytes() for _ in range(40)} == {half.tobytes() for half in halves}


def test_a_cppns_patch_never_outgrows_its_world(rng):
    parent = made_up(0, size=64, cppn=Cppn(nodes=random_nodes(), side=60, patch=True))
    children = [StepVariation(power=1, rate=1).vary(parent, parent, rng) for _ in range(30)]
    assert max(child.cppn.side for child in children) == 64
