"""docker-compose.yml, as Compose reads it. No image is built: its commands run as plain processes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import yaml
from support.processes import LENIARIUM, free_port, wait_for
from support.runs import TINY_THESIS
from support.servers import PostgreSQL, Redis, find_program

FILE = Path(__file__).parents[2] / "docker-compose.yml"


def compose_config(**variables):
    plugin = shutil.which("docker") and subprocess.run(["docker", "compose", "version"], capture_output=True)
    program = ["docker", "compose"] if plugin and plugin.returncode == 0 else [find_program("docker-compose")]
    env = {name: value for name, value in os.environ.items() if not name.startswith("LENIARIUM_")} | variables
    options = ["--file", FILE, "--env-file", os.devnull, "--profile", "gpu"]
    return subprocess.run([*program, *options, "config"], env=env, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    result = compose_config(LENIARIUM_PASSWORD="chosen123")
    assert result.returncode == 0, result.stderr
    return yaml.safe_load(result.stdout)["services"]


def test_there_is_no_default_password():
    result = compose_config()
    assert result.returncode != 0 and "LENIARIUM_PASSWORD" in result.stderr


def test_only_the_api_is_published_and_every_service_has_a_health_check(services):
    assert [name for name, service in services.items() if "ports" in service] == ["api"]
    assert "127.0.0.1" in str(services["api"]["ports"])
    assert all("healthcheck" in service for service in services.values())
    assert services["gpu-worker"]["profiles"] == ["gpu"]


def test_its_commands_and_settings_finish_a_run(services, leniarium, tmp_path):
    settings, port = services["postgres"]["environment"], free_port()
    with (
        PostgreSQL(settings["POSTGRES_USER"], settings["POSTGRES_PASSWORD"]) as postgresql,
        Redis(services["redis"]["command"][1:], services["redis"]["environment"]["REDISCLI_AUTH"]) as redis,
    ):
        postgresql.execute(f"CREATE DATABASE {settings['POSTGRES_DB']}")
        here = {"postgres:5432": f"127.0.0.1:{postgresql.port}", "redis:6379": f"127.0.0.1:{redis.port}"}

        def localise(word):
            for inside, outside in here.items():
                word = word.replace(inside, outside)
            return word if "@" in word else word.replace("8000", str(port))

        def start(name, words):
            env = {variable: localise(value) for variable, value in services[name]["environment"].items()}
            program = {"leniarium": LENIARIUM, "python": sys.executable}[words[0]]
            env |= {"LENIARIUM_DATA_DIR": tmp_path / name, "no_proxy": "127.0.0.1"}
            return leniarium(*map(localise, words[1:]), env=env, program=[program])

        def is_healthy(name):
            return start(name, services[name]["healthcheck"]["test"][1:]).wait() == 0

        assert not is_healthy("worker")
        api, worker = (start(name, services[name]["command"]) for name in ("api", "worker"))
        headers = {"Authorization": "Bearer " + api.wait_to_print(r"Token: (\S+)")[1]}
        with httpx.Client(
            base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=60, trust_env=False
        ) as client:
            run = client.post("/api/runs", json={"preset": "thesis-2", "overrides": TINY_THESIS}).json()
            wait_for(lambda: client.get(f"/api/runs/{run['id']}").json()["status"] == "finished", "the run")
            assert client.get(f"/api/runs/{run['id']}/archive").json()["items"]
        assert is_healthy("api") and is_healthy("worker")
        assert not list(tmp_path.glob("*/*.db")), "something was kept outside PostgreSQL and Redis"
        api.stop()
        worker.stop()
