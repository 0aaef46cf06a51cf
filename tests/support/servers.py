"""A private PostgreSQL and Redis, and installations on either back end."""

import os
import shutil
import signal
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg
import pytest
import redis
from support.processes import free_port, wait_for

from leniarium.config import load_config
from leniarium.store.database import open_database

PASSWORD = "only-for-tests"


def find_program(name, *folders):
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if found is None:
        pytest.skip(f"{name} is not installed")
    return found


class Server:
    stop_signal = signal.SIGKILL

    def start(self):
        self.process = subprocess.Popen(
            self.command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **self.options
        )
        wait_for(lambda: self.process.poll() is not None or self.answers(), f"{self.command[0]} to start", 60)
        assert self.process.poll() is None, f"{self.command} did not start"

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def crash_and_restart(self):
        self.stop()
        self.start()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.options["cwd"])


class PostgreSQL(Server):
    stop_signal = signal.SIGQUIT  # no checkpoint, so the next start has to recover

    def __init__(self, user="postgres", password=PASSWORD):
        folder, self.port, self._numbers = Path(tempfile.mkdtemp()), free_port(), count()
        self.url = f"postgresql://{user}:{password}@127.0.0.1:{self.port}"
        programs = Path(find_program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin")))).parent
        (folder / "password").write_text(password)
        self.options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self.options["user"] = "nobody"
            for path in (folder, folder / "password"):
                shutil.chown(path, "nobody")
        create = [programs / "initdb", "-D", "data", "-U", user, "--pwfile=password", "-A", "scram-sha-256"]
        subprocess.run(
            [*create, "-N", "-E", "UTF8", "--no-locale"], check=True, capture_output=True, **self.options
        )
        self.command = [
            programs / "postgres",
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
        ]
        self.command += ["-F"]  # these tests crash the server, and never the machine

    def answers(self):
        try:
            psycopg.connect(f"{self.url}/postgres").close()
        except psycopg.OperationalError:
            return False
        return True

    def execute(self, statement):
        with psycopg.connect(f"{self.url}/postgres", autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        """The URL of an empty schema, which is far cheaper than a whole database."""
        name = f"test{next(self._numbers)}"
        self.execute(f"CREATE SCHEMA {name}")
        return f"{self.url}/postgres?options=-csearch_path%3D{name}"


class Redis(Server):
    def __init__(self, arguments=("--save", "", "--requirepass", PASSWORD), password=PASSWORD):
        self.port = free_port()
        self.url = f"redis://:{password}@127.0.0.1:{self.port}/0"
        self.command = [
            find_program("redis-server"),
            *arguments,
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
        ]
        self.options = {"cwd": tempfile.mkdtemp()}

    def answers(self):
        try:
            self.flush()
        except redis.ConnectionError:
            return False
        return True

    def flush(self):
        with redis.Redis.from_url(self.url, retry=None) as client:
            client.flushall()


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as server:
        yield server


@pytest.fixture(scope="session")
def redis_server():
    with Redis() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def installation(request, tmp_path):
    """The configuration of an empty installation: on SQLite, then on PostgreSQL with Redis."""
    if request.param == "sqlite":
        return load_config(data_dir=tmp_path / "data")
    broker = request.getfixturevalue("redis_server")
    broker.flush()
    database_url = request.getfixturevalue("postgresql").new_database()
    return load_config(data_dir=tmp_path / "data", database_url=database_url, broker_url=broker.url)


@pytest.fixture
def database(installation):
    database = open_database(installation)
    yield database
    database.close()
