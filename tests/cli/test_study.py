import csv

import pytest
from support.processes import wait_for
from support.runs import count
from support.studies import tiny_plan

from leniarium.analysis.studies import conduct
from leniarium.config import load_config
from leniarium.store.database import open_database
from leniarium.store.models import Run

STUDY = """
presets = ["novelty-only"]
seeds = {seeds}
generations = 30
snapshots = 2
overrides = {{ population = 16, steps = 150 }}
"""
EAGER = {"LENIARIUM_SLICE_SECONDS": 0, "LENIARIUM_LEASE_SECONDS": 1}


def test_a_study_goes_on_after_ctrl_c_and_kill_and_runs_only_the_seeds_that_are_added(leniarium, tmp_path):
    file, out = tmp_path / "mine.toml", tmp_path / "report"
    database = open_database(load_config(data_dir=tmp_path / "data"))

    def start(seeds, *more):
        file.write_text(STUDY.format(seeds=seeds))
        return leniarium("study", file, "--out", out, "--device", "cpu", *more, env=EAGER)

    first = start(2)
    wait_for(lambda: count(database, Run, Run.seq > 0))
    first.press_ctrl_c()
    assert first.wait() == 130, first.output
    assert "Study 1 paused" in first.output
    assert count(database, Run, Run.status == "running") == 0

    second = start(2)
    wait_for(lambda: count(database, Run, Run.seed == 2, Run.seq > 0))
    second.kill()

    third = start(3)
    assert third.wait() == 0, third.output
    assert "3 of 3 runs finished" in third.output
    assert (count(database, Run), count(database, Run, Run.seq <= 31)) == (3, 3)
    with (out / "runs.csv").open() as sheet:
        found = [float(row["qd_score"]) for row in csv.DictReader(sheet)]
    plan = tiny_plan(presets=["novelty-only"], seeds=3, generations=30)
    assert found == conduct(plan, "cpu").samples("qd_score")["novelty-only"]
    assert "![Niche capacity](capacity.svg)" in (out / "report.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("presets = [", (), "as UTF-8 TOML"),
        ('presets = ["quick"]', (), "needs the key 'seeds'"),
        (STUDY.format(seeds=1), ("--out", __file__), "it is a file"),
        (STUDY.format(seeds=1), ("--report-only",), "there is no study 'bad'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(leniarium, tmp_path, text, options, cause):
    (tmp_path / "bad.toml").write_text(text)
    command = leniarium("study", tmp_path / "bad.toml", *options)
    assert command.wait() == 2
    assert cause in command.output


def test_a_folder_whose_files_would_be_lost_is_refused_before_any_run(leniarium, tmp_path):
    (tmp_path / "mine.toml").write_text(STUDY.format(seeds=1))
    (tmp_path / "runs.csv").write_text("mine")
    command = leniarium("study", tmp_path / "mine.toml", "--out", tmp_path)
    assert (command.wait(), (tmp_path / "runs.csv").read_text()) == (2, "mine")
    assert "not from an earlier report" in command.output
    assert not (tmp_path / "data").exists()
