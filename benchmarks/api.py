"""Time what people wait for, against a real `leniarium serve`, beside the targets.

python benchmarks/api.py [--individuals 1000000]

It takes about two minutes, and needs 3 GB of room for a temporary data folder.
"""

import argparse
import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import numpy as np
from synthetic_run import fill

from leniarium.config import load_config
from leniarium.store.database import open_database

LENIARIUM = str(Path(sys.executable).with_name("leniarium"))
BROWSER_CONNECTIONS = 6


class Client:
    """A kept-alive connection for each thread. `http.client` takes far less of the two cores than httpx."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._local = threading.local()

    def send(self, path: str, body: Any = None, method: str | None = None) -> bytes:
        if time.monotonic() - getattr(self._local, "used", -np.inf) > 3:  # the server closes idle ones
            self._local.connection = HTTPConnection("127.0.0.1", self.port, timeout=300)
        payload = None if body is None else json.dumps(body).encode()
        verb = method or ("GET" if body is None else "POST")
        self._local.connection.request(verb, f"/api{path}", payload, {"Content-Type": "application/json"})
        response = self._local.connection.getresponse()
        data: bytes = response.read()
        self._local.used = time.monotonic()
        if response.status >= 300:
            raise RuntimeError(f"{verb} {path} gave {response.status}: {data[:200]!r}")
        return data

    def json(self, path: str, body: Any = None) -> Any:
        return json.loads(self.send(path, body))

    def times(self, paths: Sequence[str]) -> list[float]:
        return [timed(self.send, path) for path in paths]


def timed(function: Callable[..., object], *arguments: Any, **options: Any) -> float:
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def report(what: str, seconds: Sequence[float], target: float | None = None, percentile: int = 50) -> None:
    value = float(np.percentile(seconds, percentile))
    how = (
        "once"
        if len(seconds) == 1
        else f"{'median' if percentile == 50 else f'p{percentile}'} of {len(seconds)}"
    )
    goal = "" if target is None else f"{1000 * target:,.0f} ms{'' if value <= target else ', MISSED'}"
    print(f"| {what} | {1000 * value:,.0f} ms | {how} | {goal} |", flush=True)


@contextmanager
def serving(folder: Path) -> Iterator[tuple[Client, float]]:
    """A server, and how long it took to answer."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    start = time.perf_counter()
    command = [LENIARIUM, "serve", "--port", str(port), "--data-dir", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            while True:
                try:
                    Client(port).send("/health")
                    break
                except OSError:
                    if process.poll() is not None:
                        raise
                    time.sleep(0.02)
            yield Client(port), time.perf_counter() - start
        finally:
            process.terminate()


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 300
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the worker did not get going")
        time.sleep(0.2)


def elite_ids(client: Client, run: int) -> list[int]:
    return [item["individual_id"] for item in client.json(f"/runs/{run}/archive?limit=1000")["items"]]


def archive_pages(client: Client, run: int, query: str, count: int) -> list[float]:
    """Page after page, as someone who scrolls."""
    seconds, cursor = [], ""
    for _ in range(count):
        start = time.perf_counter()
        data = client.send(f"/runs/{run}/archive?{query}&cursor={cursor}")
        seconds.append(time.perf_counter() - start)
        cursor = json.loads(data)["next"] or ""
    return seconds


def time_pictures_and_exports(client: Client, run: int) -> None:
    ids = elite_ids(client, run)
    animations = client.times([f"/individuals/{one}/animation.webp" for one in ids[:40]])
    report("An animation that is not cached", animations, 0.3, 95)
    with ThreadPoolExecutor(BROWSER_CONNECTIONS) as pool:
        pages = [
            [f"/individuals/{one}/thumbnail.webp" for one in ids[at : at + 100]] for at in range(0, 900, 100)
        ]
        for state in ("not cached", "cached"):
            report(
                f"100 thumbnails, {state}",
                [timed(lambda p: list(pool.map(client.send, p)), p) for p in pages],
                0.3,
            )
    for kind in ("lenia", "npz", "csv"):
        report(
            f"Exporting 5,000 elites as {kind}", client.times([f"/runs/{run}/elites?format={kind}"] * 3), 2
        )
    report("100 frames for the player", client.times([f"/individuals/{one}/frames" for one in ids[:10]]))
    report("A survival map", client.times([f"/individuals/{one}/survival" for one in ids[:3]]))


def time_views(client: Client, run: int, size: str) -> None:
    for view, path in (("map", "map"), ("folded gallery", "archive?fold=true"), ("dashboard", "dashboard")):
        first, *later = client.times([f"/runs/{run}/{path}"] * 6)
        report(f"The {view} of {size} elites, first", [first])
        report(f"The {view} of {size} elites, again", later)
    report(f"A page of {size} elites by fitness", archive_pages(client, run, "sort=fitness", 10))


def time_under_load(client: Client, run: int, individuals: int) -> None:
    busy = client.json("/runs", {"preset": "discover", "seed": 1})["id"]
    wait_until(lambda: (client.json(f"/runs/{busy}")["progress"] or {}).get("elites"))
    ids = elite_ids(client, run)
    views = ("", "/archive", "/dashboard", "/map", "/agreement")
    reads = ["/runs", "/workers", *(f"/runs/{one}{view}" for one in (run, busy) for view in views)]
    seconds = []
    for one in ids[:20]:
        parts = ("", "/neighbours", "/ancestors", "/curves")
        seconds += client.times(reads + [f"/individuals/{one}{part}" for part in parts])
    report("Other reads, while a run keeps every core busy", seconds, 0.1, 95)
    labels = [timed(client.send, f"/individuals/{one}/label", {"label": "animal"}, "PUT") for one in ids[:40]]
    report("A label, while a run keeps every core busy", labels, None, 95)
    with ExitStack() as stack:
        for _ in range(100):
            stream = stack.enter_context(closing(HTTPConnection("127.0.0.1", client.port)))
            stream.request("GET", f"/api/runs/{busy}/events")
            stack.enter_context(stream.getresponse())
        for query in ("sort=id", "sort=fitness&order=desc"):
            what = f"An archive page ({query}), with {individuals:,} individuals, 100 streams and a busy run"
            report(what, archive_pages(client, run, query, 100), 0.1, 95)
    client.json(f"/runs/{busy}/cancel", {})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--individuals", type=int, default=1_000_000, help="in the run of 5,000 elites")
    individuals = parser.parse_args().individuals
    for name in ("DATABASE_URL", "BROKER_URL", "TOKEN"):  # never fill someone's own database
        os.environ.pop(f"LENIARIUM_{name}", None)
    print("| What | Time | Of | Target |\n| --- | --- | --- | --- |")
    helps = [timed(subprocess.run, [LENIARIUM, "--help"], capture_output=True, check=True) for _ in range(5)]
    report("`leniarium --help`", helps, 0.3)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with closing(open_database(load_config(data_dir=folder))) as database:
            usual, large = fill(database, 5000, individuals - 5000), fill(database, 50_000)
        with serving(folder) as (client, seconds):
            report("A warm `serve` answers", [seconds], 3)
            wait_until(lambda: any(worker["state"] == "idle" for worker in client.json("/workers")))
            time_pictures_and_exports(client, usual)
            time_views(client, usual, "5,000")
            time_views(client, large, "50,000")
            time_under_load(client, usual, individuals)


if __name__ == "__main__":
    main()
