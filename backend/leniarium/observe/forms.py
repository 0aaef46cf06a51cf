"""Forms: animals that look and move alike, whatever their position, rotation, mirroring, scale and phase.

The constants here were calibrated on Chan's catalogue, and every count of forms depends on them.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leniarium.lenia.compilation import brief, compiled, inner
from leniarium.lenia.rule import Rule
from leniarium.observe.traces import RINGS, Trace, pace

FORM_RADIUS = 0.35
"""Two fingerprints nearer than this are one form."""

HARMONICS = 13
FINGERPRINT_SIZE = 2 + HARMONICS * RINGS

Fingerprints = NDArray[np.float32]

_FAINT = 0.3  # a channel with less than this share of the fullest one fades from the fingerprint
_HEAD = 16  # these entries alone rule out most pairs


@brief
def measure_fingerprint(trace: Trace, R: float, T: float, every: int) -> Fingerprints:
    """`fingerprint` for compiled code."""
    rings = trace.harmonics.shape[1]
    magnitudes, totals = np.zeros((HARMONICS, rings), np.float32), np.zeros(rings // RINGS, np.float32)
    for frame in trace.harmonics:
        for ring in range(rings):
            for order in range(HARMONICS):
                magnitudes[order, ring] += np.sqrt(
                    frame[ring, order].real ** 2 + frame[ring, order].imag ** 2
                )
    for ring in range(rings):
        totals[ring // RINGS] += magnitudes[0, ring]
    result = np.zeros(FINGERPRINT_SIZE, np.float32)
    for ring in range(rings):
        scale = 1 / (max(totals[ring // RINGS], _FAINT * totals.max()) + 1e-9)
        for order in range(HARMONICS):
            at = 2 + order * RINGS + ring % RINGS
            result[at] = max(result[at], scale * magnitudes[order, ring])
    result *= RINGS / 3 / (result[2 : 2 + RINGS].sum() + 1e-9)
    result[0] = math.log(trace.radius.mean() / R)
    result[1] = math.sqrt(pace(trace.centre, R, T, every) + 0.01)
    return result


def fingerprint(trace: Trace, rule: Rule, every: int) -> Fingerprints:
    """Size, speed, and then each harmonic's mean magnitude ring by ring, relative to the mean cell.

    Each magnitude is the largest among the channels. So their order makes no difference, and nor does a
    channel that is empty or a copy of another.
    """
    return measure_fingerprint(trace, float(rule.R), float(rule.T), every)


def as_picture(fingerprint: Fingerprints) -> NDArray[np.float32]:
    """Its magnitudes in [0, 1], with rings down and harmonics across."""
    return np.asarray(np.sqrt(fingerprint[2:].reshape(HARMONICS, RINGS).T.clip(0, 1)))


@inner
def _squared_distance(a: Any, b: Any, bound: float) -> float:
    """Exact below `bound`, and otherwise at least `bound`."""
    total = np.float32(0)
    if len(a) > _HEAD:
        for i in range(_HEAD):
            total += (a[i] - b[i]) ** 2
        if total >= bound:
            return float(total)
    total = np.float32(0)
    for i in range(len(a)):
        total += (a[i] - b[i]) ** 2
    return float(total)


@compiled
def _nearest(queries: Any, known: Any, k: int) -> Any:
    squares, rows = np.full((len(queries), k), 1e30), np.zeros((len(queries), k), np.int64)
    for query in range(len(queries)):
        point, best, where = queries[query], squares[query], rows[query]
        for row in range(len(known)):
            square, at = _squared_distance(point, known[row], best[-1]), k - 1
            if square < best[-1]:
                while at and best[at - 1] > square:
                    best[at], where[at], at = best[at - 1], where[at - 1], at - 1
                best[at], where[at] = square, row
    return np.sqrt(squares), rows


def _table(rows: NDArray[Any]) -> Fingerprints:
    return np.require(rows, np.float32, ["C", "W"])


def nearest(
    queries: NDArray[Any], known: NDArray[Any], k: int = 1
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """The distances (n, k) to each query's nearest known rows, and those rows. k is cut to what is known."""
    distances, rows = _nearest(_table(queries), _table(known), max(k, 1))
    return distances[:, : min(k, len(known))], rows[:, : min(k, len(known))]


@compiled
def first_within(point: Any, known: Any, radius: float) -> int:
    """The first row of `known` nearer to `point` than `radius`, or -1."""
    for row in range(len(known)):
        if _squared_distance(point, known[row], radius * radius) < radius * radius:
            return row
    return -1


@compiled
def _cover(fingerprints: Any) -> Any:
    firsts, rows = np.empty_like(fingerprints), np.empty(len(fingerprints), np.int64)
    forms, count = np.empty_like(rows), 0
    for row in range(len(fingerprints)):
        form = first_within(fingerprints[row], firsts[:count], FORM_RADIUS)
        if form < 0:
            firsts[count], rows[count], form, count = fingerprints[row], row, count, count + 1
        forms[row] = rows[form]
    return forms


def cover(fingerprints: NDArray[Any]) -> NDArray[np.int64]:
    """Greedy cover, in order: for each row, the row of its form's first member."""
    forms: NDArray[np.int64] = _cover(_table(fingerprints)) if len(fingerprints) else np.empty(0, np.int64)
    return forms
