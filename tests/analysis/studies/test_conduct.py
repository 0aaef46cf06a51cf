"""Studies with no database, against the census itself."""

import numpy as np
import pytest
from support.runs import PROGRESS
from support.studies import TINY_STUDY, tiny_plan

import leniarium
from leniarium.analysis.studies import conduct, report_on
from leniarium.analysis.studies.survey import Surveyor
from leniarium.errors import InputError
from leniarium.observe.census import take_census


def test_a_snapshot_is_the_census_of_the_archive_as_it_stood():
    small = {"population": 60}
    report = conduct(tiny_plan(presets=["quick"], seeds=[3], overrides=small))
    snapshots = report.runs["quick"][3].trail.snapshots
    assert [(one.generation, one.evaluations) for one in snapshots] == [(2, 120), (4, 240)]
    for snapshot in snapshots:
        census = take_census(
            leniarium.explore("quick", 3, generations=snapshot.generation, overrides=small).patterns
        )
        assert (snapshot.forms, snapshot.moving) == (len(census.forms), len(census.moving))
        speeds = [census.verdicts[i].behaviour.speed for i in census.lasting]
        assert snapshot.best_quality == pytest.approx(100 * max(speeds))
        assert snapshot.best_quality <= snapshot.qd_score <= 100 * sum(speeds) + 1e-6
        assert 0 < round(1000 * snapshot.coverage) <= len(census.lasting)


def test_a_timed_runs_snapshots_follow_its_clock_and_only_its_end_is_the_last():
    surveyor, taken = Surveyor(tiny_plan(generations=None, minutes=1).settings()["novelty-only"], 4), []
    for seconds in (1, 14, 16, 17, 50, 59, 61):
        if surveyor.is_due(PROGRESS, seconds):
            surveyor.snap([], PROGRESS, seconds, last=False)
            taken.append(seconds)
    surveyor.snap([], PROGRESS, 62, last=True)
    assert (taken, [one.share for one in surveyor.trail.snapshots]) == ([16, 50], [0.25, 0.75, 1])


def test_results_of_explore_are_measured_as_a_studys_runs_are():
    results = {
        preset: [
            leniarium.explore(preset, seed, generations=4, overrides=TINY_STUDY["overrides"])
            for seed in (1, 2)
        ]
        for preset in TINY_STUDY["presets"]
    }
    explored, conducted = report_on(results), conduct(tiny_plan())
    for key in ("forms", "qd_score", "sparsity", "exploitation", "animal", "evaluations"):
        assert explored.samples(key) == conducted.samples(key)
    assert np.isfinite(explored.capacity).any()
    assert explored.samples("cells") == {"novelty-only": [], "fitness-only": []}
    with pytest.raises(InputError, match="a different seed"):
        report_on({"twice": results["novelty-only"][:1] * 2})


def test_an_empty_archive_has_no_cell_filled_and_one_without_cells_has_no_count():
    overrides = {"population": 1, "steps": 150}
    report = conduct(
        tiny_plan(presets=["map-elites", "fitness-only"], seeds=1, generations=1, overrides=overrides)
    )
    assert report.samples("elites") == {"map-elites": [0], "fitness-only": [0]}
    assert report.samples("cells") == {"map-elites": [0], "fitness-only": []}
