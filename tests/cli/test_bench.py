import subprocess
import sys

from support.runs import TINY_THESIS
from typer.testing import CliRunner

from leniarium.benchmark import baseline, device_searching, device_stepping, stepping
from leniarium.cli.main import app
from leniarium.lenia.devices import resolve_device


def test_the_dense_group_prints_a_row_for_each_world(monkeypatch):
    monkeypatch.setattr(stepping, "DENSE", ((64, 13), (64, 20)))
    monkeypatch.setattr(baseline, "_CELLS", 2**18)
    bench = CliRunner().invoke(app, ["bench", "--only", "dense"], catch_exceptions=False)
    assert bench.exit_code == 0, bench.output
    rows = [line.split(" | ") for line in bench.output.splitlines() if line.startswith("| Dense")]
    names = [f"| Dense {size}², R {R}" for size, R in stepping.DENSE]
    assert [row[0] for row in rows] == [*names, f"{names[0]}, Gaussian growth"]
    assert {len(row) for row in rows} == {6}


def test_a_device_is_timed_beside_its_baseline_and_through_whole_searches():
    device = resolve_device("cpu+reference")
    dense, *_ = device_stepping.dense_rows(device, sizes=[64], steps=4)
    assert dense.work.startswith("Dense 64², cpu+reference, batch ")
    assert dense.against.startswith("tuned PyTorch, batch ")
    assert dense.ratio == dense.ours / dense.baseline

    tiny = TINY_THESIS | {"warmup.catalogue_epochs": 0, "steps": 10}
    assert device_searching.thesis_row(device, tiny).baseline == 180


def test_the_device_benchmark_loads_no_database_broker_or_web_server():
    check = (
        "import sys, leniarium.cli.main; from leniarium.benchmark import device_searching, device_stepping; "
        "assert not {'celery', 'fastapi', 'sqlalchemy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], check=True)


def test_a_group_that_a_device_does_not_have_is_refused(leniarium):
    bench = leniarium("bench", "--device", "cpu+reference", "--only", "peers")
    assert bench.wait() == 2
    assert "dense, thesis, discover" in bench.output
