"""Intervals, and tests that assume no distribution. Each run is one observation."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from leniarium.search.individual import Record

ALPHA = 0.05
_MOST_SPLITS = 1000  # that are all tried for an exact test with ties; six runs against six have 924


class Estimate(Record):
    runs: int
    mean: float | None = None
    low: float | None = None
    """With `high`, Student's 95% interval for the mean. It needs two runs."""
    high: float | None = None
    median: float | None = None
    least: float | None = None
    most: float | None = None


class Omnibus(Record):
    """The Kruskal-Wallis test, corrected for ties."""

    groups: int
    runs: int
    H: float
    p: float
    epsilon_squared: float
    """H / (runs − 1): the share of the ranks' variance that the methods explain."""


class Pair(Record):
    """A two-sided Mann-Whitney test."""

    first: str
    second: str
    U: float
    p: float
    p_holm: float
    """Corrected over this measure's pairs."""
    a12: float
    """Vargha and Delaney's A: the chance that a run of `first` is above one of `second`, with ties halved."""


def estimate(values: Sequence[float], possible: tuple[float, float] = (-math.inf, math.inf)) -> Estimate:
    """The true mean is among the `possible` values, so cutting the interval to them keeps its 95%."""
    from scipy import stats

    if not (runs := len(values)):
        return Estimate(runs=0)
    mean = float(np.mean(values))
    half = (
        stats.t.ppf(1 - ALPHA / 2, runs - 1) * np.std(values, ddof=1) / math.sqrt(runs) if runs > 1 else None
    )
    return Estimate(
        runs=runs,
        mean=mean,
        low=None if half is None else max(mean - half, possible[0]),
        high=None if half is None else min(mean + half, possible[1]),
        median=float(np.median(values)),
        least=min(values),
        most=max(values),
    )


def kruskal_wallis(groups: Mapping[str, Sequence[float]]) -> Omnibus | None:
    """Of the groups with two runs or more. None unless there are two of them."""
    from scipy import stats

    samples = [values for values in groups.values() if len(values) > 1]
    if len(samples) < 2:
        return None
    pooled = np.concatenate(samples)
    H, p = stats.kruskal(*samples) if np.ptp(pooled) else (0.0, 1.0)  # SciPy would divide 0 by 0
    if H <= 0:  # rounding can leave it just below, where p is NaN
        H, p = 0.0, 1.0
    return Omnibus(groups=len(samples), runs=len(pooled), H=H, p=p, epsilon_squared=H / (len(pooled) - 1))


def mann_whitney(groups: Mapping[str, Sequence[float]], baseline: str = "") -> list[Pair]:
    """Every pair of the groups with two runs or more, or else `baseline` against each."""
    names = [name for name, values in groups.items() if len(values) > 1]
    pairs = list(combinations(names, 2))
    if baseline:
        pairs = [(baseline, name) for name in names if name != baseline and baseline in names]
    tests = [_rank_sum(groups[first], groups[second]) for first, second in pairs]
    return [
        Pair(first=a, second=b, U=U, p=p, p_holm=corrected, a12=U / (len(groups[a]) * len(groups[b])))
        for (a, b), (U, p), corrected in zip(pairs, tests, holm([p for _, p in tests]), strict=True)
    ]


def holm(ps: Sequence[float]) -> list[float]:
    """Holm's step-down correction, in the order given."""
    order, corrected = np.argsort(ps), np.empty(len(ps))
    corrected[order] = np.maximum.accumulate(np.sort(ps) * np.arange(len(ps), 0, -1)).clip(max=1)
    return [float(p) for p in corrected]


def least_p(first: int, second: int) -> float:
    """The exact p of groups of these sizes that do not overlap at all."""
    return 2 / math.comb(first + second, first)


def _rank_sum(first: Sequence[float], second: Sequence[float]) -> tuple[float, float]:
    """With ties SciPy uses a normal curve, which would call 0, 0, 0 against 1, 1, 1 significant."""
    from scipy import stats

    runs, distinct = len(first) + len(second), len({*first, *second})
    if distinct == 1:
        return len(first) * len(second) / 2, 1.0
    exact = distinct < runs and math.comb(runs, len(first)) <= _MOST_SPLITS
    method = stats.PermutationMethod(n_resamples=np.inf) if exact else "auto"
    U, p = stats.mannwhitneyu(first, second, alternative="two-sided", method=method)
    return float(U), float(p)
