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
    assert {"mine.json", "elites.json"} <= {path.name for path in tmp_path.iterdir()}


def test_the_settings_example_reads(tmp_path):
    (tmp_path / "run.toml").write_text(blocks("method.md", "toml")[0])
    assert read_settings(tmp_path / "run.toml").archive.cells == 1000


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_local_link_has_its_file(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
