"""One suite over every archive, and then what is particular to each."""

from typing import get_args

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from support.runs import made_up

from leniarium.search.archives import Container, Goals, Grid, Unstructured
from leniarium.search.breeding import seeded
from leniarium.search.presets import load_settings

SMALL = {
    "cvt": {"cells": 20},
    "forms": {"cells": 20},
    "grid": {"cells": 27},
    "unstructured": {"target": 20},
    "goals": {"capacity": 25, "initial": 5},
    "pareto": {"remembered": 0.3},
}
every_archive = pytest.mark.parametrize("kind", [one().kind for one in get_args(Container)])


def new_archive(kind):
    return load_settings(
        "discover", {"population": 15, "descriptor.latents": 3, "archive": {"kind": kind} | SMALL[kind]}
    ).new_archive()


def play(archive, generation, spread=1):
    """A generation of 15 made-up newcomers. Gives the keys of the parents that it would then breed from."""
    rng = np.random.default_rng(generation)
    newcomers = [made_up(key) for key in range(15 * generation, 15 * generation + 15)]
    points = spread * rng.normal(size=(15, 3)).astype(np.float32)
    if not archive.elites:
        archive.lay_out(points, rng)
    archive.insert(newcomers, points)
    if generation == 3:
        moved = 5 * archive.points(archive.elites)[:, ::-1]
        archive.lay_out(moved, rng)
        archive.rebuild(moved)
    archive.settle(rng)
    with seeded(rng):
        return [parent.key for parent in archive.select(30, rng)]


def offer(archive, points, fitness=None):
    points, rng = np.array(points, np.float32), np.random.default_rng(0)
    first = max(archive.elites, default=-1) + 1
    if not archive.elites:
        archive.lay_out(points, rng)
    scores = [0] * len(points) if fitness is None else fitness
    archive.insert([made_up(key, fitness=score) for key, score in enumerate(scores, first)], points)


@every_archive
@pytest.mark.parametrize("spread", [1, 0], ids=["spread", "all alike"])
def test_parents_are_elites_and_every_elite_has_a_place(kind, spread):
    archive = new_archive(kind)
    for generation in range(8):
        parents = play(archive, generation, spread)
        assert len(parents) == 30
        assert set(parents) <= archive.elites.keys() == archive.placements.keys()
        cells = [at.cell for at in archive.placements.values()]
        assert all(0 <= cell < archive.cells if archive.cells else cell is None for cell in cells)
        assert kind == "forms" or len(archive.elites) <= 27
        assert 0 < archive.count_forms() <= len(archive.elites)


@every_archive
def test_an_archive_that_is_saved_and_loaded_each_generation_goes_the_same_way(kind):
    steady, reloaded = new_archive(kind), new_archive(kind)
    for generation in range(8):
        state, elites, reloaded = reloaded.state(), list(reloaded.elites.values())[::-1], new_archive(kind)
        reloaded.load(state, elites)
        assert play(reloaded, generation) == play(steady, generation)
        assert list(reloaded.placements.items()) == list(steady.placements.items())


def test_a_grid_has_equal_bins_and_keeps_the_fittest_in_each():
    archive = Grid(cells=110).build(0)
    archive.bounds = np.array([[0, 0], [1, 10]], np.float32)
    offer(archive, [[0.01, 0.5], [0.09, 0.9], [0.11, 0.5], [0.55, 7.5], [1, 10], [7, -3]], [2, 1, 0, 0, 0, 0])
    assert {key: at.cell for key, at in archive.placements.items()} == {0: 0, 2: 10, 3: 57, 4: 99, 5: 90}


@pytest.mark.parametrize(
    ("cells", "dimensions", "bins"), [(8000, 3, 20), (1000, 3, 10), (999, 3, 9), (256, 8, 2)]
)
def test_a_grid_takes_as_many_bins_as_its_cells_allow(cells, dimensions, bins):
    assert Grid(cells=cells).bins(dimensions) == bins


def test_in_the_container_a_newcomer_competes_with_one_close_elite_and_never_with_two():
    archive = Unstructured(target=100).build(0)
    offer(archive, [[0, 0], [100, 0]], [5, 5])
    step = archive.spacing
    offer(archive, [[0.5 * step, 0], [100, 0.5 * step], [1.5 * step, 0]], [4, 6, 0])
    assert list(archive.elites) == [0, 3, 4]
    offer(archive, [[0.75 * step, 0]], [9])
    assert list(archive.elites) == [0, 3, 4]


def test_the_container_stays_near_its_target_with_its_elites_apart_and_its_best_kept():
    archive, rng, best = Unstructured(target=60).build(0), np.random.default_rng(0), 0
    for generation in range(30):
        fitness = rng.random(30) + (np.arange(30) == 0) * (generation == 0)
        best = max(best, fitness.max())
        offer(archive, rng.random((30, 4)), fitness)
        archive.settle(rng)
        assert len(archive.elites) <= 66
        assert pdist(archive.points(archive.elites)).min() >= 0.5 * archive.spacing
    assert len(archive.elites) >= 45
    assert max(elite.fitness for elite in archive.elites.values()) == best


def test_goals_pick_each_pattern_as_often_as_it_is_the_nearest_whatever_its_fitness():
    archive = Goals(initial=4).build(0)
    archive.bounds = np.array([[0], [1]], np.float32)
    offer(archive, [[0.0], [0.1], [0.2]], [9, 9, -100])
    assert archive.fresh == 1
    offer(archive, [[0.8]], [-100])
    assert archive.fresh == 0
    keys = [parent.key for parent in archive.select(10_000, np.random.default_rng(0))]
    assert np.bincount(keys) / 10_000 == pytest.approx([0.05, 0.1, 0.35, 0.5], abs=0.015)


def test_a_full_history_forgets_copies_and_keeps_the_rare():
    archive, rng = Goals(capacity=30).build(0), np.random.default_rng(0)
    points = np.concatenate([np.zeros((100, 2)), rng.normal(0, 0.01, (100, 2)), rng.uniform(1, 9, (10, 2))])
    offer(archive, points)
    archive.settle(rng)
    assert len(archive.elites) == 27
    assert cdist(points, archive.points(archive.elites)).min(axis=1).max() < 0.02
