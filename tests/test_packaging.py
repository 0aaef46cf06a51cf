import re
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from pathlib import Path

import httpx
import pytest
from support.processes import free_port, wait_for

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """A folder with the sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT], check=True)
    return folder


def test_both_distributions_hold_the_pages_and_no_node_modules(dist):
    with (
        zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel,
        tarfile.open(next(dist.glob("*.tar.gz"))) as sdist,
    ):
        listings = wheel.namelist(), sdist.getnames()
    for names in listings:
        assert any(name.endswith("leniarium_frontend/static/index.html") for name in names)
        assert any(name.endswith("LICENSE") for name in names)
        assert not [name for name in names if re.search(r"node_modules|\.venv|__pycache__|\.env$", name)]


def test_the_wheel_serves_the_pages_and_finishes_a_run_outside_the_checkout(
    dist, leniarium, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    environment = tmp_path / "environment"
    python = environment / "bin" / "python"
    venv.create(environment, symlinks=True)
    install = ["install", "--no-index", "--no-deps", "--no-compile", next(dist.glob("*.whl"))]
    subprocess.run([sys.executable, "-m", "pip", "--python", python, *install], check=True)
    # The dependencies are borrowed. The checkout is not, because Python follows no .pth file from another.
    (next(environment.glob("lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    path = subprocess.check_output([python, "-c", "import sys; print(*sys.path, sep='\\n')"], text=True)
    assert str(ROOT / "backend") not in path.splitlines()

    port = free_port()
    serve = leniarium("serve", "--port", port, "--workers", 1, program=[environment / "bin" / "leniarium"])
    serve.wait_to_print("Press Ctrl-C")
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as client:
        script = re.search(r'<script[^>]* src="([^"]+)"', client.get("/").text)[1]
        assert "javascript" in client.get(script).raise_for_status().headers["content-type"]

        launch = {"preset": "quick", "seed": 1, "overrides": {"generations": 2, "population": 100}}
        run = f"/api/runs/{client.post('/api/runs', json=launch).raise_for_status().json()['id']}"
        wait_for(lambda: client.get(run).json()["status"] not in ("queued", "running"), "the run to end")
        assert client.get(run).json()["status"] == "finished", serve.output
        assert client.get(f"{run}/archive").json()["items"]
