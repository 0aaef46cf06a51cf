"""Time the service around a search, with real workers.

python benchmarks/workers.py scaling   one worker against two, each held to a core of its own (Linux)
python benchmarks/workers.py store     the store's share of a run's time, and how long a label waits
python benchmarks/workers.py costs     what one generation costs, and so what 2, 8 and 64 workers would gain

Each takes under two minutes. They use SQLite in a temporary folder, or the PostgreSQL and Redis that
LENIARIUM_DATABASE_URL and LENIARIUM_BROKER_URL name, which should be empty and otherwise unused.
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.synchronize import Event
from pathlib import Path
from typing import Any

import numpy as np
from sqlalchemy import func, select, update

from leniarium.config import Config, load_config
from leniarium.search.presets import load_settings, parse_overrides
from leniarium.search.settings import Settings
from leniarium.store import leases, lifecycle, offers
from leniarium.store.broker import Broker
from leniarium.store.database import Database, open_database
from leniarium.store.individuals import load_elites
from leniarium.store.models import ACTIVE, Run, StoredIndividual
from leniarium.store.workers import spare_workers

LENIARIUM = str(Path(sys.executable).with_name("leniarium"))


def launch(database: Database, settings: Settings) -> int:
    with database.write() as session:
        return lifecycle.create_run(session, settings, preset="benchmark", seed=1).id


def wait_for(database: Database, condition: Callable[[Any], bool]) -> None:
    while True:
        with database.read() as session:
            if condition(session):
                return
        time.sleep(0.25)


def finish(database: Database, settings: Settings) -> Run:
    run_id = launch(database, settings)
    Broker(database.config).wake(run_id, 0)
    wait_for(database, lambda session: lifecycle.get_run(session, run_id).status not in ACTIVE)
    with database.read() as session:
        run = lifecycle.get_run(session, run_id)
    if run.status != "finished":
        sys.exit(run.error)
    return run


def scaling(database: Database, settings: Settings) -> None:
    """The lone worker runs for the time given, and then the pair does the same generations."""
    workers: list[subprocess.Popen[bytes]] = []
    runs = []
    try:
        for core in sorted(os.sched_getaffinity(0))[:2]:
            command = ["taskset", "--cpu-list", str(core), LENIARIUM, "worker", "--device", "cpu"]
            workers.append(
                subprocess.Popen(command, env=database.config.environment(), stderr=subprocess.DEVNULL)
            )
            wait_for(database, lambda session: len(spare_workers(session)) == len(workers))
            finish(database, settings.model_copy(update={"minutes": 0.01}))  # first use loads libraries
            runs.append(run := finish(database, settings))
            settings = settings.model_copy(update={"minutes": None, "generations": run.generation})
            print(f"{len(workers)} × 1 core: {run.generation} generations in {run.seconds:.1f} s", flush=True)
    finally:
        for worker in workers:
            worker.terminate()
            worker.wait()
    with database.read() as session:
        one, two = (
            {(e.key, e.body.tobytes()) for e in load_elites(session, run.id).values()} for run in runs
        )
    print(f"Two workers are {runs[0].seconds / runs[1].seconds:.2f}× one (target 1.7×).")
    print(f"The archives, of {len(one):,} elites, are {'the same' if one == two else 'DIFFERENT'}.")


def label_without_rest(config: Config, stop: Event) -> None:
    database, waits = Database(config), []
    while not stop.wait(0.05):
        began = time.perf_counter()
        with database.write() as session:
            first = select(func.min(StoredIndividual.id)).scalar_subquery()
            session.execute(update(StoredIndividual).filter_by(id=first).values(note=str(began)))
        waits.append(1000 * (time.perf_counter() - began))
    median, high, most = np.percentile(waits[1:], [50, 95, 100])
    print(
        f"A label took {median:.0f} ms at the median, {high:.0f} at the 95th percentile, {most:.0f} at most."
    )


def store(database: Database, settings: Settings) -> None:
    """Whatever is not the search's own `play` counts against the store."""
    from leniarium.search.aml import Search
    from leniarium.search.evaluation import warm_up
    from leniarium_worker.driver import Driver
    from leniarium_worker.live_run import LiveRun
    from leniarium_worker.presence import Presence

    spent: defaultdict[str, float] = defaultdict(float)

    def clock(owner: Any, name: str) -> None:
        original = getattr(owner, name)

        def timed(*arguments: Any, **options: Any) -> Any:
            began = time.perf_counter()
            result = original(*arguments, **options)
            spent[name] += time.perf_counter() - began
            return result

        setattr(owner, name, timed)

    for owner, name in ((Search, "__init__"), (Search, "play"), (LiveRun, "commit")):
        clock(owner, name)
    warm_up()
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    labeller = context.Process(target=label_without_rest, args=(database.config, stop))
    labeller.start()
    presence, run_id, began = Presence(database, "cpu"), launch(database, settings), time.perf_counter()
    Driver(database, Broker(database.config), presence).advance(run_id, 0)
    total = time.perf_counter() - began - spent["__init__"]
    presence.depart()
    stop.set()
    labeller.join()
    with database.read() as session:
        run = lifecycle.get_run(session, run_id)
    print(f"{run.status} after {total:.1f} s and {run.seq} commits: {run.error or run.progress}")
    for name in ("play", "commit"):
        print(f"{name:>9}: {spent[name]:6.2f} s, {spent[name] / total:.1%}")
    searching = spent["play"]
    print(f"Database, queue and checkpoints: {1 - searching / total:.1%} of the run (target: under 10%).")


def costs(database: Database, settings: Settings) -> None:
    """Computing is in processor time, as on one core. Transactions are in wall time."""
    from leniarium.search.aml import Search
    from leniarium.search.evaluation import evaluate, warm_up
    from leniarium.search.packing import pack, unpack
    from leniarium_worker.spreading import Candidates, chunk_bounds

    spent: defaultdict[str, list[float]] = defaultdict(list)

    @contextmanager
    def clock(name: str, now: Callable[[], float] = time.process_time) -> Iterator[None]:
        began = now()
        yield
        spent[name].append(1000 * (now() - began))

    warm_up()
    run_id, search = launch(database, settings), Search(settings, 1)
    with database.write() as session:
        run = leases.claim(session, run_id, 0, "benchmark", 3600)
    assert run is not None and settings.minutes
    lease, deadline = leases.Lease(run.id, run.seq, run.token), time.monotonic() + 60 * settings.minutes
    while time.monotonic() < deadline and not search.done:
        with clock("ask"):
            batch = search.ask()
        with clock("pack"):
            packed = pack(Candidates(candidates=batch.candidates))
        with clock("offer", time.perf_counter), database.write(durable=False) as session:
            offers.make_offer(session, lease, "cpu", pack(batch.chunk(0, 0)), {0: b"", 1: packed})
        with clock("chunk", time.perf_counter), database.write(durable=False) as session:
            offers.hand_in(session, offers.take_chunk(session, "benchmark", 30, "cpu"), b"")  # type: ignore[arg-type]
        with clock("unpack"):
            unpack(Candidates, packed)
        with clock("evaluate"):
            outcome = evaluate(settings, batch)
        with clock("tell"):
            search.tell([outcome])
    ms = {name: float(np.median(times[len(times) // 2 :])) for name, times in spent.items()}
    print(
        f"Median ms, after {search.progress.generation} generations:", {k: round(v, 1) for k, v in ms.items()}
    )
    alone = ms["ask"] + ms["evaluate"] + ms["tell"]
    for workers in (2, 8, 64):
        chunks = len(chunk_bounds(settings.population, workers)) - 2
        serial = ms["ask"] + ms["tell"] + ms["offer"] + ms["pack"] * (1 - 2 / (3 * workers))
        shared = (ms["evaluate"] + ms["unpack"] * (1 - 1 / workers) + chunks * ms["chunk"]) / workers
        if database.file:
            shared = max(shared, chunks * ms["chunk"])  # one writer at a time
        print(f"{workers} workers, {chunks} chunks: at most {alone / (serial + shared):.2f}× one")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["scaling", "store", "costs"])
    parser.add_argument("--preset", default="discover")
    parser.add_argument("--minutes", type=float, default=0.8)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    options = parser.parse_args()
    settings = load_settings(options.preset, parse_overrides(options.set) | {"minutes": options.minutes})
    with tempfile.TemporaryDirectory() as folder:
        database = open_database(load_config(data_dir=folder))
        {"scaling": scaling, "store": store, "costs": costs}[options.measure](database, settings)


if __name__ == "__main__":
    main()
