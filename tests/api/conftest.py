"""A real server in this process, and runs whose archives the tests lay out by hand."""

import socket
import threading
from contextlib import contextmanager

import httpx
import numpy as np
import pytest
import uvicorn
from support.processes import BRIEF, wait_for

import leniarium
from leniarium.api.app import create_app
from leniarium.config import load_config
from leniarium.lenia.pattern import Pattern
from leniarium.search.evaluation import appraise
from leniarium.search.report import Placement, Progress, Report
from leniarium.store.changes import Changes
from leniarium.store.commits import commit_slice
from leniarium.store.leases import Lease, claim
from leniarium.store.lifecycle import get_run
from leniarium.store.listing import Selection, Shelf, places


class Site(httpx.Client):
    """A client of the server, which can also stand in for a worker's commits."""

    def __init__(self, app, port):
        super().__init__(base_url=f"http://127.0.0.1:{port}/api", timeout=300, limits=BRIEF, trust_env=False)
        self.app, self.origin = app, f"http://127.0.0.1:{port}"
        self.database, self._leases = app.state.services.database, {}

    def read(self, path, **params):
        response = self.get(path, params=params or None)
        assert response.status_code == 200, response.text
        return response.json()

    def launch(self, **body):
        response = self.post("/runs", json={"preset": "quick", "seed": 1} | body)
        assert response.status_code == 201, response.text
        return response.json()["id"]

    def commit(self, run_id, kept=(), *, placed=None, finished=False, progress=None, seconds=2, **report):
        """One slice. Gives the ids of the elites, oldest first."""
        if run_id not in self._leases:
            with self.database.write() as session:
                run = claim(session, run_id, get_run(session, run_id).seq, "test", 30)
            self._leases[run_id] = Lease(run.id, run.seq, run.token)
        step = self._leases[run_id].seq + 1
        state = {
            "phase": "exploring",
            "step": step,
            "steps": None,
            "generation": step,
            "evaluations": 50 * step,
        }
        state |= {"elites": 0, "cells": 0, "forms": 0, "loss": 1 / step, "collapsed": False} | (
            progress or {}
        )
        if placed is None:
            placed = {one.key: np.random.default_rng(one.key).normal(size=4) for one in kept}
        placements = {key: Placement(cell=key % 1000, descriptor=tuple(at)) for key, at in placed.items()}
        changes = Changes(seconds=seconds)
        changes.add(Report(kept=tuple(kept), placed=placements, progress=Progress(**state), **report))
        self._leases[run_id] = commit_slice(
            self.database, self._leases[run_id], changes, Progress(**state), b"no search", finished
        )
        with self.database.read() as session:
            return [one for _, one in places(session, Selection(Shelf("archive", run_id)))]

    def run_of(self, individuals, **body):
        """A run whose elites are those, and their ids."""
        run_id = self.launch(**body)
        kept = [one.model_copy(update={"key": key}) for key, one in enumerate(individuals)]
        return run_id, self.commit(run_id, kept)


@contextmanager
def serving(config):
    app = create_app(config)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            wait_for(lambda: server.started or not thread.is_alive(), "the server to start")
            with Site(app, listener.getsockname()[1]) as site:
                yield site
        finally:
            server.should_exit = app.state.stopping = True
            thread.join()


@pytest.fixture
def serve(tmp_path):
    """Starts a server with the configuration given, on one data folder throughout the test."""
    return lambda **options: serving(load_config(data_dir=tmp_path, **options))


@pytest.fixture(scope="module")
def sqlite_site(tmp_path_factory):
    with serving(load_config(data_dir=tmp_path_factory.mktemp("site"))) as site:
        yield site


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request, tmp_path_factory):
    """One server for the module, on each back end in turn. It has no worker."""
    if request.param == "sqlite":
        yield request.getfixturevalue("sqlite_site")
        return
    urls = {
        "database_url": request.getfixturevalue("postgresql").new_database(),
        "broker_url": request.getfixturevalue("redis_server").url,
    }
    with serving(load_config(data_dir=tmp_path_factory.mktemp("site"), **urls)) as site:
        yield site


@pytest.fixture(scope="session")
def species(shared_data):
    """Three of Chan's, which differ to the eye: a glider, a rotator and a shield."""
    catalogue = leniarium.read_patterns(shared_data / "chan" / "animals.json")
    return [next(one for one in catalogue if one.code == code) for code in ("O2u", "OG2g", "S1s")]


@pytest.fixture(scope="session")
def animals(species):
    return [appraise(pattern) for pattern in species]


@pytest.fixture(scope="session")
def corpse(species):
    return appraise(Pattern(species[0].rule, species[0].cells / 5))
