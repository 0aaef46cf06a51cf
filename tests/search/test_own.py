"""A user's own fitness and descriptor."""

import json

import numpy as np
import pytest

import leniarium
from leniarium import Own
from leniarium.errors import InputError
from leniarium.search.aml import Search
from leniarium.search.presets import load_settings

TINY = {"size": 32, "steps": 20, "population": 12, "generations": 4, "warmup.generations": 0}


def density(individual):
    return individual.statistics.density


def scales(individual):
    return individual.rule.R, individual.rule.T


def search_with(archive="grid", **own):
    settings = load_settings("thesis-1", TINY | {"descriptor.kind": "statistics", "archive.kind": archive})
    return Search(settings, 1, own=Own(**own))


@pytest.mark.parametrize("archive", ["grid", "unstructured", "goals", "pareto"])
@pytest.mark.parametrize("bounds", [None, [(1, 20), (2, 10)]])
def test_elites_have_the_users_fitness_and_descriptor_through_a_restore(archive, bounds):
    own = {"fitness": density, "descriptor": scales, "bounds": bounds}
    steady, search = search_with(archive, **own), search_with(archive, **own)
    while not search.done:
        steady.play()
        search.play()
        elites = list(search.archive.elites.values())
        search = Search.restore(search.settings, 1, search.checkpoint(), elites, own=Own(**own))
    assert len(elites) > 3
    assert search.archive.placements == steady.archive.placements
    for elite in elites:
        assert elite.fitness == (-100 if elite.category == "dead" else density(elite))
        assert search.archive.placements[elite.key].descriptor == scales(elite)


def test_an_export_says_which_parts_were_the_users(tmp_path):
    own = Own(descriptor=density)
    result = leniarium.explore("thesis-1", 1, overrides=TINY | {"archive.cells": 9}, own=own)
    assert len({at.cell for at in result.placements}) > 1
    result.save(tmp_path / "out.json")
    assert '{"kind": "own", "function": "density"}' in json.dumps(
        json.loads((tmp_path / "out.json").read_text())
    )
    with pytest.raises(InputError, match="no trained weights"):
        result.weights  # noqa: B018
    with pytest.raises(InputError, match="descriptor of your own"):
        Search.restore(result.settings, 1, result.checkpoint, result.elites)


@pytest.mark.parametrize(
    ("own", "reason"),
    [
        ({"fitness": lambda one: float("nan")}, r"fitness of individual \d+ must be numbers.*nan"),
        ({"fitness": lambda one: None}, "got None"),
        ({"fitness": lambda one: "1"}, "got '1'"),
        ({"fitness": scales}, "one number"),
        ({"fitness": 3}, "must be a function"),
        ({"descriptor": lambda one: [1, np.inf]}, "descriptor of individual 0"),
        ({"descriptor": lambda one: [1, [2, 3]]}, "must be numbers"),
        ({"descriptor": lambda one: []}, "1 to 64 numbers"),
        ({"descriptor": lambda one: one.body}, "1 to 64 numbers"),
        ({"descriptor": lambda one: [0] * (1 + one.key % 2)}, "as many each time"),
        ({"descriptor": lambda one: [0] * (1 + one.generation)}, "had 1 numbers, and now has 2"),
        ({"descriptor": lambda one: [0] * 20}, "grid over 20 dimensions"),
        ({"descriptor": scales, "bounds": [(0, 1)]}, "as there are bounds"),
        ({"descriptor": scales, "bounds": [(1, 1), (0, 1)]}, "low < high"),
        ({"descriptor": scales, "bounds": (0, 1)}, "pairs"),
        ({"bounds": [(0, 1)]}, "none was given"),
    ],
)
def test_a_bad_function_is_refused_with_the_reason(own, reason):
    def play_twice():
        search = search_with(**own)
        search.play()
        search.play()

    with pytest.raises(InputError, match=reason):
        play_twice()


def test_a_generation_can_be_told_again_after_the_users_function_fails():
    failures = [ZeroDivisionError()]

    def flaky(individual):
        if individual.key == 20 and failures:
            raise failures.pop()
        return scales(individual)

    search, steady = search_with(descriptor=flaky), search_with(descriptor=scales)
    search.play()
    with pytest.raises(ZeroDivisionError):
        search.play()
    assert search.play().placed == [steady.play() for _ in range(2)][1].placed
