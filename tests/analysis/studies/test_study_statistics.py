"""Against published tables and worked examples, and against counting every split."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leniarium.analysis.studies.statistics import estimate, holm, kruskal_wallis, mann_whitney

tied = st.lists(st.integers(0, 3), min_size=2, max_size=5)


def test_an_interval_is_students():
    found = estimate([1, 2, 3, 4, 5])
    half = 2.776 * np.sqrt(2.5 / 5)  # t for 4 degrees of freedom, from the tables
    assert (found.mean, found.low, found.high) == pytest.approx((3, 3 - half, 3 + half), abs=1e-3)


def test_an_interval_is_cut_to_what_is_possible():
    found = estimate([0, 0, 0.9], (0, 1))
    assert (found.low, found.high) == (0, 1)


def test_one_run_has_no_interval_and_is_in_no_test():
    assert (estimate([7]).mean, estimate([7]).low, estimate([]).mean) == (7, None, None)
    groups = {"a": [1, 2], "b": [5], "failed": []}
    assert (kruskal_wallis(groups), mann_whitney(groups)) == (None, [])
    assert kruskal_wallis(groups | {"c": [3, 4]}).runs == 4


def test_kruskal_wallis_gives_hollander_and_wolfes_example():
    test = kruskal_wallis(
        {"a": [2.9, 3.0, 2.5, 2.6, 3.2], "b": [3.8, 2.7, 4.0, 2.4], "c": [2.8, 3.4, 3.7, 2.2, 2.0]}
    )
    assert (test.H, test.p, test.epsilon_squared) == pytest.approx((0.7714, 0.68, 0.7714 / 13), abs=1e-3)


def test_groups_that_are_each_one_value_explain_all_the_variance():
    assert kruskal_wallis({"a": [0] * 5, "b": [1] * 5}).epsilon_squared == pytest.approx(1)


@pytest.mark.parametrize("values", [[0, 0, 0], [1, 2, 3], [0.1, 0.1, 0.7] * 5])
def test_identical_groups_do_not_differ(values):
    groups = dict.fromkeys("abc", values)
    assert kruskal_wallis(groups).p == pytest.approx(1)
    assert {(pair.p, pair.p_holm, pair.a12) for pair in mann_whitney(groups)} == {(1, 1, 0.5)}


def test_three_tied_runs_against_three_are_not_significant():
    (pair,) = mann_whitney({"a": [0, 0, 0], "b": [1, 1, 1]})
    assert (pair.p, pair.a12) == pytest.approx((2 / 20, 0))


def wins(first, second):
    return sum((a > b) + (a == b) / 2 for a in first for b in second)


@given(tied, tied)
def test_a_small_pair_gets_the_p_of_counting_every_split(first, second):
    (pair,) = mann_whitney({"first": first, "second": second})
    pooled, seen = np.array(first + second), wins(first, second)
    splits = combinations(range(len(pooled)), len(first))
    possible = np.array(
        [wins(pooled[list(chosen)].tolist(), np.delete(pooled, chosen).tolist()) for chosen in splits]
    )
    assert pair.p == pytest.approx(min(1, 2 * min(np.mean(possible <= seen), np.mean(possible >= seen))))
    assert pair.a12 == pytest.approx(seen / (len(first) * len(second)))


def test_holms_correction_steps_down_and_never_reorders():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert (holm([0.9, 0.8]), holm([])) == ([1, 1], [])


def test_a_baseline_corrects_for_its_own_pairs_alone():
    groups = {name: list(range(10 * at, 10 * at + 5)) for at, name in enumerate("abcde")}
    assert [pair.p_holm for pair in mann_whitney(groups)] == pytest.approx([10 * 2 / 252] * 10)
    against = mann_whitney(groups, "c")
    assert [(pair.second, pair.a12) for pair in against] == [("a", 1), ("b", 1), ("d", 0), ("e", 0)]
    assert [pair.p_holm for pair in against] == pytest.approx([4 * 2 / 252] * 4)
