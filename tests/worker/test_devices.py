import sys

import pytest
from support.processes import Service, wait_for
from support.runs import (
    TINY_THESIS,
    change,
    new_run,
    stored_archive,
    stored_run,
    tiny_settings,
    undisturbed_archive,
)

from leniarium.store.lifecycle import resume_run
from leniarium_worker.devices import deal_devices, kind_of
from leniarium_worker.spreading import even_bounds

WITH_A_FAILING_CARD = """
import torch
from leniarium.cli.main import app
from leniarium.search.aml import Search

def fail(*_):
    raise torch.AcceleratorError("CUDA error: an illegal memory access")

Search.tell = fail
app()
"""


@pytest.mark.parametrize(
    ("name", "workers", "cards", "dealt"),
    [
        ("auto", None, 0, ["auto"]),
        ("auto", None, 3, ["cuda:0", "cuda:1", "cuda:2"]),
        ("cuda+triton", 3, 2, ["cuda:0+triton", "cuda:1+triton", "cuda:0+triton"]),
        ("cuda:1", None, 4, ["cuda:1"]),
        ("cpu", 2, 4, ["cpu", "cpu"]),
        ("auto", 0, 4, []),
    ],
)
def test_serve_starts_a_worker_for_each_card_unless_told_otherwise(name, workers, cards, dealt):
    assert deal_devices(name, workers, cards) == dealt


def test_only_cards_with_the_same_engine_share_a_run_and_they_share_it_evenly():
    assert kind_of("cuda:0") == kind_of("cuda:1") != kind_of("cuda:1+triton") == kind_of("cuda+triton")
    assert (even_bounds(100, 3), even_bounds(1, 3)) == ([0, 33, 66, 100], [0, 1])


def test_serve_gives_its_worker_the_device_and_a_run_finishes_there(tmp_path):
    with Service(tmp_path / "data", "--device", "cpu+reference") as service:
        service.wait_for_run(service.launch("thesis-2", **TINY_THESIS))
        workers = wait_for(lambda: service.client.get("/api/workers").json(), "a heartbeat")
        assert [worker["device"] for worker in workers] == ["cpu+reference"]


@pytest.mark.parametrize("installation", ["sqlite"], indirect=True)
def test_a_process_whose_card_fails_ends_with_the_cause_and_another_finishes_its_run(
    database, leniarium, new_driver
):
    run_id = new_run(database)
    for arguments, status in ((["worker"], 1), (["run", "--resume", run_id], 2)):
        command = leniarium(*arguments, program=[sys.executable, "-c", WITH_A_FAILING_CARD])
        assert command.wait() == status, command.output
        assert "the device failed (AcceleratorError: CUDA error: an illegal" in command.output
    change(database, resume_run, run_id)
    new_driver().advance(run_id, stored_run(database, run_id).seq)
    assert stored_archive(database, run_id) == undisturbed_archive(tiny_settings(), 1)


def test_serve_refuses_a_device_that_is_not_here(leniarium):
    serve = leniarium("serve", "--port", 0, "--device", "cuda:999")
    assert serve.wait() == 2
    assert "finds no device cuda:999" in serve.output
