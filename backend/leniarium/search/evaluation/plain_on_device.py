"""The thesis's evaluation for a whole batch. Worlds stay on the device; bodies and measurements come back."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from leniarium.lenia.devices import Device
from leniarium.lenia.engines.device.batching import over_worlds
from leniarium.lenia.engines.device.boxes import boxes_of
from leniarium.lenia.engines.device.filming import shoot
from leniarium.lenia.engines.device.worlds import Worlds
from leniarium.lenia.kernels import is_empty
from leniarium.lenia.rule import Rule
from leniarium.observe.device.statistics import bodies_of, classify, measure, profiles_of
from leniarium.observe.device.traces import traces_of
from leniarium.observe.forms import Fingerprints
from leniarium.observe.verification import DIED
from leniarium.search.evaluation.measuring import Measured
from leniarium.search.evaluation.plain import GLANCE_EVERY, GLANCE_FRAMES, glanced, is_small, moments_of
from leniarium.search.individual import Candidate


def _glance(worlds: Worlds, rules: Sequence[Rule]) -> dict[int, Fingerprints | None]:
    size, (corners, extents) = worlds.cells.shape[-1], boxes_of(worlds.cells)
    small = np.flatnonzero([is_small(extent, size) for extent in extents])
    if not len(small):
        return {}
    takes = shoot(
        worlds.fork(small), corners[small], np.full(len(small), size), 0, GLANCE_FRAMES, GLANCE_EVERY
    )
    films = {row: take.film for row, take in zip(small.tolist(), takes, strict=True) if not take.stopped}
    lives = traces_of([(film, rules[row].R) for row, film in films.items()]) if films else []
    return {row: glanced(life, rules[row]) for row, life in zip(films, lives, strict=True)}


def _grow(worlds: Worlds, rules: Sequence[Rule], steps: int) -> list[Measured]:
    profiles: dict[int, NDArray[np.float32]] = {}
    moments, age = moments_of(steps), 0
    for moment in sorted({*moments, steps - 1, steps}):
        worlds.advance(moment - age)
        age = moment
        if moment in moments:
            profiles[moment] = profiles_of(worlds.cells)
        if moment == steps - 1:
            previous = worlds.cells.clone()
    cells, glances = worlds.cells, _glance(worlds, rules)
    statistics, categories = measure(previous, cells), classify(previous, cells, [rule.R for rule in rules])
    bodies = bodies_of(cells, [one.centre for one in statistics])
    return [
        Measured(
            cells.shape[-1],
            steps,
            statistics[row],
            categories[row],
            bodies[row],
            fingerprint=glances.get(row),
            earlier=tuple(profiles[moment][row] for moment in moments),
        )
        for row in range(len(rules))
    ]


def grow_all(candidates: Sequence[Candidate], size: int, steps: int, device: Device) -> list[Measured | str]:
    """`plain.grow` for each."""
    starts = {at: (one.rule, one.start) for at, one in enumerate(candidates) if not is_empty(one.rule)}
    rules = [rule for rule, _ in starts.values()]
    grown = over_worlds(
        lambda worlds, rows: _grow(worlds, [rules[row] for row in rows], steps),
        list(starts.values()),
        size,
        device,
    )
    results = dict(zip(starts, grown, strict=True))
    return [results.get(at, DIED) for at in range(len(candidates))]
