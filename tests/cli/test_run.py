import json
import signal

import pytest
from support.processes import wait_for
from support.runs import TINY_THESIS, count, stored_archive, stored_run, tiny_settings, undisturbed_archive
from typer.testing import CliRunner

from leniarium import read_patterns
from leniarium.cli.main import app
from leniarium.config import load_config
from leniarium.errors import InputError
from leniarium.store.database import open_database
from leniarium.store.models import Run, Worker

TINY = ["thesis-2", "--seed", 1, *(f"--set={key}={value}" for key, value in TINY_THESIS.items())]


@pytest.fixture
def store(tmp_path):
    return open_database(load_config(data_dir=tmp_path / "data"))


def invoke(tmp_path, *arguments):
    return CliRunner().invoke(
        app, [*map(str, arguments), "--data-dir", str(tmp_path / "data")], catch_exceptions=False
    )


def test_run_stores_the_archive_writes_it_and_it_travels_as_one_file(leniarium, store, tmp_path):
    run = leniarium("run", *TINY, "--name", "[bold]mine", "--out", tmp_path / "elites.json")
    assert run.wait() == 0, run.output
    archive = undisturbed_archive(tiny_settings(), 1)
    assert stored_archive(store, 1) == archive
    assert [one.rule for one in read_patterns(tmp_path / "elites.json")] == [
        archive[key][0]["rule"] for key in sorted(archive)
    ]
    assert json.loads((tmp_path / "elites.json").read_text())[0]["provenance"]["seed"] == 1
    assert "Run 1 finished at generation 6" in run.output and "\x1b" not in run.output
    assert count(store, Worker) == 0

    invoke(tmp_path, "export", 1, "--out", tmp_path / "run.leniarium")
    assert invoke(tmp_path, "import", tmp_path / "run.leniarium").output == "Imported as run 2\n"
    assert stored_archive(store, 2) == archive
    assert invoke(tmp_path, "runs").output.count("[bold]mine") == 2


def test_ctrl_c_pauses_a_run_with_its_file_written_and_minutes_end_it(leniarium, store, tmp_path):
    run = leniarium("run", *TINY, "--generations", 100_000, "--out", tmp_path / "elites.json")
    wait_for(lambda: count(store, Run, Run.generation > 0) or run.process.poll(), "a generation")
    run.press_ctrl_c()
    assert run.wait() == 128 + signal.SIGINT, run.output
    assert stored_run(store, 1).status == "paused" and "--resume 1" in run.output
    assert len(read_patterns(tmp_path / "elites.json")) == len(stored_archive(store, 1))

    resumed = leniarium("run", "--resume", 1, "--minutes", 0.01)
    assert resumed.wait() == 0, resumed.output
    assert stored_run(store, 1).status == "finished"


def test_a_failed_run_prints_its_cause_with_no_traceback(leniarium):
    run = leniarium("run", *TINY, env={"LENIARIUM_MIN_FREE_MB": 2**40})
    assert run.wait() == 2
    assert "Error: run 1 failed. The disk is full" in run.output and "Traceback" not in run.output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "quik"], "quick"),
        (["run", "missing.toml"], "missing.toml"),
        (["run", "quick", "--set", "populaton=3"], "population"),
        (["run", "quick", "--seed", -1], "seed"),
        (["run", "quick", "--seed", 2**63], "seed"),
        (["run", "quick", "--minutes", "nan"], "minutes"),
        (["run", "quick", "--generations", -1], "generations"),
        (["run", "quick", "--device", "abacus"], "abacus"),
        (["run", "quick", "--out", "no/such/folder.json"], "no/such/folder.json"),
        (["run", "quick", "--out", "elites.txt"], ".json"),
        (["run", "quick", "--resume", 1], "keeps its own"),
        (["worker", "--device", "abacus"], "abacus"),
        (["export", 9, "--out", "run.leniarium"], "no run 9"),
        (["import", __file__], "not a sound run file"),
    ],
)
def test_bad_input_is_refused_before_any_work(store, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=cause):
        invoke(tmp_path, *arguments)
    assert count(store, Run) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["data"]


def test_a_bad_variable_or_data_folder_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="as the data folder"):
        load_config(data_dir=tmp_path / "file")
    monkeypatch.setenv("LENIARIUM_LEASE_SECONDS", "soon")
    with pytest.raises(InputError, match="LENIARIUM_LEASE_SECONDS"):
        load_config(data_dir=tmp_path)
