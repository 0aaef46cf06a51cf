import csv
import io
import math
from xml.etree import ElementTree

import numpy as np
import pytest
from support.studies import made_up_findings

from leniarium.analysis.studies import StudyReport
from leniarium.analysis.studies.files import make_file
from leniarium.analysis.studies.niches import CENTRES, sparsity
from leniarium.analysis.studies.report import Entry
from leniarium.analysis.studies.summary import summarise
from leniarium.errors import InputError
from leniarium.search.presets import load_settings

LOW, HIGH = (0.1, 0.1, 0.1), (3, 3, 3)


def report_of(runs, presets=("novelty-local",), more=()):
    settings = {
        name: load_settings(presets[at % len(presets)]).model_dump(mode="json")
        for at, name in enumerate(runs)
    }
    entries = [Entry(name, seed, one) for name, found in runs.items() for seed, one in enumerate(found)]
    return StudyReport("Study", settings, [*entries, *more])


def sheet(report, name):
    return list(csv.DictReader(io.StringIO(make_file(report, name).decode())))


def test_sparsity_is_zero_for_a_full_grid_and_worst_for_nobody():
    assert sparsity(CENTRES.astype(np.float32)) == pytest.approx(0, abs=1e-6)
    # The mean distance from the middle of a unit cube to its points is 0.4803.
    assert sparsity(np.float32([[1.5, 1.5, 1.5]])) == pytest.approx(3 * 0.4803, rel=0.01)
    assert sparsity(np.float32([LOW])) < sparsity(np.empty((0, 3), np.float32))


def test_exploitation_is_each_niches_log_over_that_of_the_best_of_all_runs():
    wide, tall = made_up_findings([LOW, LOW, HIGH], [9, 2, 0.5]), made_up_findings([LOW], [99])
    report = report_of({"wide": [wide], "tall": [tall]})
    assert report.samples("exploitation") == {"wide": [pytest.approx((0.5 + 1) / 2)], "tall": [(1 + 0) / 2]}
    assert report.samples("best") == {"wide": [9], "tall": [99]}
    assert [float(row["fitness"]) for row in sheet(report, "capacity.csv")] == [99, 0.5]


@pytest.mark.parametrize("presets", [("novelty-local", "discover"), ("thesis-1", "thesis-3")])
def test_fitnesses_that_differ_or_are_random_give_way_to_the_common_quality(presets):
    report = report_of(
        {"a": [made_up_findings([LOW], [4.5])], "b": [made_up_findings([LOW], [49.5])]}, presets
    )
    assert report.samples("best") == {"a": [9], "b": [99]}
    assert report.samples("exploitation")["a"] == [pytest.approx(math.log(10) / math.log(100))]


def test_a_classed_animal_need_not_last():
    found = made_up_findings([LOW] * 4, [1] * 4).model_copy(update={"lasting": np.arange(4) < 1})
    report = report_of({"a": [found]})
    assert (report.samples("animal"), report.samples("lasting")) == ({"a": [1]}, {"a": [0.25]})


def test_a_curve_takes_each_runs_first_snapshot_past_a_mark():
    runs = [made_up_findings([LOW], [1], 100, shares) for shares in ((0.25, 0.5, 1), (0.5, 1))]
    curve = report_of({"a": runs}).curve("a")
    assert [[one.forms for one in mark] for mark in curve] == [[25, 50], [50, 50], [100, 100]]


def test_the_summary_names_the_better_method_and_leaves_failed_runs_out():
    runs = {
        name: [made_up_findings([LOW], [1], base + seed) for seed in range(5)]
        for name, base in [("few", 1), ("many", 50)]
    }
    report = report_of(runs, more=[Entry("few", 9, None, "failed", "It diverged.")])
    summary = summarise(report)
    assert summary.verdicts[0].sentence.endswith("many is above few.")
    assert summary.verdicts[1].sentence.startswith("No difference is shown")
    assert summary.estimates["comparison"].rows[0][:3] == ["few", "5", "3 [1.04, 4.96]"]
    assert summary.warnings == [
        "Left out, of 11 runs: 1 failed.",
        "few failed in 1 of its runs. It diverged.",
    ]
    failed = sheet(report, "runs.csv")[5]
    assert (failed["seed"], failed["status"], failed["forms"]) == ("9", "failed", "")


def test_too_few_seeds_for_any_pair_to_differ_are_pointed_out():
    runs = {name: [made_up_findings([LOW], [1], seed) for seed in range(3)] for name in "ab"}
    assert "corrected p of 0.1. Add seeds." in summarise(report_of(runs)).warnings[0]


@pytest.mark.filterwarnings("error")
def test_odd_names_and_empty_runs_give_whole_files_in_which_text_stays_text(tmp_path):
    odd = "=1+1 $\\x$ <b>|[a](b) 日本"
    runs = {odd: [made_up_findings([LOW], [0])], "_empty": [made_up_findings([], [], 0)], "none": []}
    paths = report_of(runs).save(tmp_path / "new" / "folder")
    assert {path.suffix for path in paths} == {".md", ".csv", ".json", ".svg"}
    words = {
        path.name: " ".join(ElementTree.parse(path).getroot().itertext())
        for path in paths
        if path.suffix == ".svg"
    }
    assert all(text in words["curves.svg"] for text in (odd, "_empty"))
    assert (
        next(csv.DictReader(io.StringIO((paths[0].parent / "runs.csv").read_text("utf-8"))))["method"]
        == f"'{odd}"
    )
    assert r"| =1+1 \$\\x\$ \<b\>\|[a]\(b) 日本 |" in paths[0].read_text("utf-8")


def test_a_study_with_no_finished_run_has_a_report_with_no_figures(tmp_path):
    paths = report_of({"a": []}, more=[Entry("a", 1, None, "pending")]).save(tmp_path)
    assert "1 pending" in paths[0].read_text("utf-8")
    assert not list(tmp_path.glob("*.svg"))


@pytest.mark.parametrize("name", ["report.md", "settings.json", "mass.svg"])
def test_a_report_replaces_an_earlier_one_and_no_file_of_the_users(tmp_path, name):
    (tmp_path / name).write_text("[]")
    with pytest.raises(InputError, match=f"would replace .*{name}"):
        report_of({"first": []}).save(tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "[]")]

    (tmp_path / name).rename(tmp_path / "notes.md")
    report_of({"first": []}).save(tmp_path)
    (tmp_path / "gallery.svg").write_text("a figure that only the first has")
    assert "| second |" in report_of({"second": []}).save(tmp_path)[0].read_text("utf-8")
    assert not (tmp_path / "gallery.svg").exists()
    assert (tmp_path / "notes.md").read_text() == "[]"
