import json

import pytest
from PIL import Image
from support.runs import commit, new_run, report, take
from typer.testing import CliRunner

from leniarium import read_patterns
from leniarium.cli.main import app
from leniarium.lenia.formats import write_patterns
from leniarium.lenia.pattern import Pattern
from leniarium.search.evaluation import appraise


@pytest.fixture(scope="module")
def patterns(shared_data):
    """One glider twice, a shield, and one that dies."""
    catalogue = read_patterns(shared_data / "chan" / "animals.json")
    glider, shield = (next(one for one in catalogue if one.code == code) for code in ("O2u", "S1s"))
    return [glider, glider, shield, Pattern(glider.rule, glider.cells / 5)]


@pytest.fixture
def file(patterns, tmp_path):
    write_patterns(tmp_path / "four.json", patterns)
    return tmp_path / "four.json"


def census(*arguments):
    return CliRunner().invoke(app, ["census", *map(str, arguments)], catch_exceptions=False).stdout


def test_a_file_is_counted_and_its_forms_are_drawn(file, tmp_path):
    counts = json.loads(census(file, "--json", "--sheet", tmp_path / "forms.png"))
    assert (counts["patterns"], counts["lasting"], counts["forms"]) == (4, 3, 2)
    with Image.open(tmp_path / "forms.png") as sheet:
        assert round(sheet.width / sheet.height) == 2


def test_several_kernels_and_breeders_are_counted(shared_data, patterns, tmp_path):
    found = read_patterns(shared_data / "chan" / "found-212.json")
    write_patterns(tmp_path / "mixed.json", [patterns[0], found[13], found[41]])
    counts = json.loads(census(tmp_path / "mixed.json", "--json"))
    assert (counts["forms"], counts["breeders"]) == (2, {"dividing": 1})
    assert counts["several_kernels"] == {"forms": 1, "moving": 1}
    assert counts["several_channels"] == {"forms": 0, "moving": 0}


@pytest.mark.parametrize("installation", ["sqlite"], indirect=True)
def test_a_run_is_counted_against_a_file(database, patterns, file):
    run_id = new_run(database)
    commit(database, take(database, run_id), report(appraise(patterns[0])))
    printed = census(run_id, "--against", file, "--data-dir", database.config.data_dir)
    assert "Lasting animals  1 (100.0%)" in printed
    assert f"1 (50.0%) of the 2 in {file}" in printed


def test_a_run_that_does_not_exist_is_named_without_a_traceback(leniarium):
    command = leniarium("census", 99)
    assert command.wait() != 0
    assert "there is no run 99" in command.output and "Traceback" not in command.output
