"""The manual's examples run, and its links lead somewhere."""

import re
import shutil
from pathlib import Path

import pytest

from leniarium.search.presets import read_settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_python_examples_run(shared_data, tmp_path, monkeypatch):
    shutil.copy(shared_data / "chan" / "animals.json", tmp_path)
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in blocks("python.md", "python"):
        exec(example, names)
    assert len(names["worlds"]) == 548
    assert names["gliders"]
    mine, brightest = names["mine"].archive, names["brightest"]
    assert len(mine.elites) > 5
    assert brightest.fitness == names["brightness"](brightest)
    assert mine.placements[brightest.key].descriptor == pytest.approx(names["proportions"](brightest))
    assert names["heir"].elites
    assert {"mine.json", "elites.json"} <= {path.name for path in tmp_path.iterdir()}


def test_the_example_of_a_study_without_a_database_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(blocks("studies.md", "python")[0], {})
    assert "local competition" in (tmp_path / "report" / "report.md").read_text("utf-8")


def test_the_settings_examples_read(tmp_path):
    archives = []
    for example in blocks("method.md", "toml"):
        (tmp_path / "run.toml").write_text(example)
        archives.append(read_settings(tmp_path / "run.toml").archive)
    assert (archives[0].cells, archives[1].kind) == (1000, "goals")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_local_link_has_its_file(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
