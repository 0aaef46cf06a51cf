"""Real `leniarium` processes, for tests."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest

LENIARIUM = str(Path(sys.executable).with_name("leniarium"))
PATIENCE = 300  # seconds; the first worker of a fresh clone compiles the engine
BRIEF = httpx.Limits(keepalive_expiry=1)  # uvicorn closes at 5 s, just when httpx would still reuse
NO_CARD = {"CUDA_VISIBLE_DEVICES": ""}  # tests compare what a process finds with what the CPU does


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what="the condition", seconds=PATIENCE):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Command:
    """A process in a group of its own, as in a terminal, whose output goes to a file."""

    def __init__(self, log, arguments, env=None, program=(LENIARIUM,)):
        self.log, self.arguments, self.env, self.program = Path(log), list(arguments), env or {}, program
        self.start()

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.program, *map(str, self.arguments)],
                env=os.environ | NO_CARD | {name: str(value) for name, value in self.env.items()},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
                process_group=0,
            )

    @property
    def output(self):
        return self.log.read_text()

    def wait_to_print(self, pattern):
        def printed():
            ended = self.process.poll() is not None
            match = re.search(pattern, self.output)
            assert match or not ended, f"it ended without printing {pattern!r}:\n{self.output}"
            return match

        return wait_for(printed, f"{pattern!r} in {self.log}")

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def wait(self, seconds=PATIENCE):
        return self.process.wait(seconds)

    def press_ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)

    def stop(self):
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        self.kill()

    def kill(self):
        """`kill -9`, of it and its children."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


class Service(Command):
    """`leniarium serve`, answering at `url`. After `stop` or `kill`, `start` brings it back there."""

    def __init__(self, data_dir, *arguments, workers=1, env=None):
        self.data_dir, self.port = Path(data_dir), free_port()
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.url = f"http://127.0.0.1:{self.port}"
        self.client = httpx.Client(base_url=self.url, timeout=PATIENCE, limits=BRIEF, trust_env=False)
        serve = ["serve", "--port", self.port, "--workers", workers, "--data-dir", self.data_dir, *arguments]
        super().__init__(self.data_dir / f"serve-{self.port}.log", serve, env)

    def start(self):
        super().start()
        try:
            self.wait_to_print("Press Ctrl-C")
        except BaseException:
            self.kill()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self.stop()

    def launch(self, preset="quick", seed=1, **overrides):
        """The new run's id."""
        response = self.client.post(
            "/api/runs", json={"preset": preset, "seed": seed, "overrides": overrides}
        )
        assert response.status_code == 201, response.text
        return response.json()["id"]

    def run(self, run_id):
        return self.client.get(f"/api/runs/{run_id}").raise_for_status().json()

    def wait_for_run(self, run_id, status="finished"):
        def reached():
            run = self.run(run_id)
            assert run["status"] != "failed" or status == "failed", f"{run}\n{self.output}"
            return run["status"] == status and run

        return wait_for(reached, f"run {run_id} to be {status}")


@pytest.fixture
def service(tmp_path):
    """A new installation on SQLite, with one worker."""
    with Service(tmp_path / "data") as service:
        yield service


@pytest.fixture
def leniarium(tmp_path):
    """Starts `leniarium` with the arguments given, and kills what is left of it after the test."""
    commands = []

    def start(*arguments, env=None, **options):
        env = {"LENIARIUM_DATA_DIR": tmp_path / "data"} | (env or {})
        commands.append(Command(tmp_path / f"command-{len(commands)}.log", arguments, env, **options))
        return commands[-1]

    yield start
    for command in commands:
        command.kill()
