import re
import socket
import stat

import psutil
from support.processes import Service, is_alive, wait_for
from support.runs import TINY_THESIS

ENDLESS = TINY_THESIS | {"generations": 100_000}


def wait_to_advance(service, run_id):
    before = service.run(run_id)["generation"]
    wait_for(lambda: service.run(run_id)["generation"] > before, "another generation")


def test_a_run_outlives_its_worker_ctrl_c_and_kill_9_and_no_process_outlives_serve(service):
    run_id = service.launch("thesis-2", **ENDLESS)
    wait_to_advance(service, run_id)
    (worker,) = service.children()
    assert worker.nice() > psutil.Process(service.process.pid).nice() or worker.nice() == 19

    worker.kill()
    service.wait_to_print("A worker was killed")
    wait_to_advance(service, run_id)

    (worker,) = service.children()
    with service.client.stream("GET", f"/api/runs/{run_id}/events"):
        service.press_ctrl_c()
        assert service.wait() == 0
    assert not is_alive(worker) and "Traceback" not in service.output

    service.start()
    wait_to_advance(service, run_id)
    (worker,) = service.children()
    service.process.kill()
    wait_for(lambda: not is_alive(worker), "the orphaned worker to leave")


def test_a_second_serve_on_a_folder_and_a_port_in_use_get_plain_messages(tmp_path, leniarium):
    with Service(tmp_path / "data", workers=0) as first:
        same_folder = leniarium("serve", "--port", 0)
        same_port = leniarium("serve", "--port", first.port, "--data-dir", tmp_path / "other")
        assert (same_folder.wait(), same_port.wait()) == (2, 2)
        assert re.fullmatch(r"Error: another .* already using the data folder .*\n", same_folder.output)
        assert re.fullmatch(rf"Error: port {first.port} is already in use.*\n", same_port.output)
        assert first.client.get("/api/health").status_code == 200
    assert first.process.returncode == 0


def test_beyond_loopback_a_token_is_made_kept_and_required(tmp_path):
    with Service(tmp_path / "data", "--host", "0.0.0.0", workers=0) as service:
        token = re.search(r"Token: (\S{32,})", service.output)[1]
        assert f"{socket.gethostname()}:{service.port}/#token={token}" in service.output
        assert stat.S_IMODE((service.data_dir / "token").stat().st_mode) == 0o600
        service.stop()
        service.start()
        assert service.client.get("/api/health").status_code == 200
        assert service.client.get("/api/runs").status_code == 401
        assert (
            service.client.get("/api/runs", headers={"Authorization": f"Bearer {token}"}).status_code == 200
        )
