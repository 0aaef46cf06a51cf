"""Every kind of fault, on real processes. CHAOS_FAULTS=100 asks for more than one of each."""

import os
import random
import signal
import threading
import time
from collections import Counter
from contextlib import closing, suppress

import httpx
from sqlalchemy import func, select
from support.processes import Service, wait_for
from support.runs import TINY_THESIS, count, stored_archive, stored_run, tiny_settings, undisturbed_archive

from leniarium.store.broker import QUEUE, Broker
from leniarium.store.models import ACTIVE, Run, StoredIndividual, Worker

LEASE_SECONDS = 2
GENERATIONS = 20


class Labeller(threading.Thread):
    """Labels elites through the API without rest, each once, and notes what was acknowledged."""

    def __init__(self, url, run_ids):
        super().__init__(daemon=True)
        self.client = httpx.Client(base_url=url, timeout=60, trust_env=False)
        self.run_ids, self.acknowledged, self.done = run_ids, {}, threading.Event()

    def run(self):
        chance, tried = random.Random(0), set()
        while not self.done.wait(0.1):
            with suppress(httpx.HTTPError):
                page = self.client.get(f"/api/runs/{self.run_ids[-1]}/archive").raise_for_status().json()
                if fresh := sorted({item["individual_id"] for item in page["items"]} - tried):
                    one, label = (
                        chance.choice(fresh),
                        chance.choice(["animal", "non-animal", "dead", "unsure"]),
                    )
                    tried.add(one)
                    self.client.put(f"/api/individuals/{one}/label", json={"label": label}).raise_for_status()
                    self.acknowledged[one] = label


class Chaos:
    def __init__(self, database, service, workers):
        self.database, self.service, self.workers = database, service, workers
        self.chance, self.run_ids = random.Random(1), []

    def keep_busy(self, runs):
        """One run is spread over both workers, and three take turns on them."""
        while count(self.database, Run, Run.status.in_(ACTIVE)) < runs:
            seed = len(self.run_ids) % 2
            self.run_ids.append(
                self.service.launch("thesis-2", seed, **TINY_THESIS | {"generations": GENERATIONS})
            )

    def wait_for_a_commit(self):
        def commits():
            self.keep_busy(1)
            with self.database.read() as session:
                return session.scalar(select(func.sum(Run.seq)))

        before = commits()
        wait_for(lambda: commits() > before, "a commit")

    def busy_worker(self):
        def find():
            self.keep_busy(1)
            with self.database.read() as session:
                pids = session.scalars(
                    select(Worker.pid).where(Worker.state.in_(["advancing", "assisting"]))
                ).all()
            return [worker for worker in self.workers if worker.process.pid in pids]

        return self.chance.choice(wait_for(find, "a busy worker"))

    def kill_a_worker(self):
        worker = self.busy_worker()
        worker.kill()
        worker.start()

    def freeze_a_worker_past_its_lease(self):
        process = self.busy_worker().process
        process.send_signal(signal.SIGSTOP)
        time.sleep(LEASE_SECONDS + 1.5)
        process.send_signal(signal.SIGCONT)

    def kill_the_api(self):
        self.service.kill()
        self.service.start()

    def purge_messages(self):
        with Broker(self.database.config).celery.connection_for_write() as connection:
            for _ in range(50):
                connection.default_channel.queue_purge(QUEUE)
                time.sleep(0.01)

    def double_messages(self):
        with closing(Broker(self.database.config)) as broker:
            for run_id in self.run_ids[-3:] * 2:
                seq = stored_run(self.database, run_id).seq
                for doubled in (seq - 1, seq, seq + 1):
                    broker.wake(run_id, doubled)
                broker.call_for_help()


def test_no_fault_changes_an_archive_or_loses_a_label(database, leniarium, request):
    haste = {"lease_seconds": LEASE_SECONDS, "slice_seconds": 0, "grace_seconds": 1}
    env = database.config.model_copy(update=haste).environment()
    workers = [leniarium("worker", env=env) for _ in range(2)]
    with Service(database.config.data_dir, workers=0, env=env) as service:
        chaos = Chaos(database, service, workers)
        faults = {
            fault.__name__: fault
            for fault in (
                chaos.freeze_a_worker_past_its_lease,
                chaos.kill_a_worker,
                chaos.kill_the_api,
                chaos.purge_messages,
                chaos.double_messages,
            )
        }
        if not database.file:
            faults["restart_redis"] = request.getfixturevalue("redis_server").crash_and_restart
            faults["restart_postgresql"] = request.getfixturevalue("postgresql").crash_and_restart
        plan = [
            *faults,
            *chaos.chance.choices(list(faults), k=int(os.environ.get("CHAOS_FAULTS", 0)) - len(faults)),
        ]

        chaos.keep_busy(1)
        labeller = Labeller(service.url, chaos.run_ids)
        labeller.start()
        try:
            for number, name in enumerate(plan):
                chaos.keep_busy(3 if number % 10 == 3 else 1)
                chaos.wait_for_a_commit()
                faults[name]()
            for run_id in chaos.run_ids:
                service.wait_for_run(run_id)
        finally:
            labeller.done.set()
            labeller.join()
        assert [worker.process.poll() for worker in workers] == [None, None]

    for run_id in chaos.run_ids:
        seed = stored_run(database, run_id).seed
        assert stored_archive(database, run_id) == undisturbed_archive(
            tiny_settings(generations=GENERATIONS), seed
        )
    with database.read() as session:
        labels = dict(session.execute(select(StoredIndividual.id, StoredIndividual.label)).all())
    assert labeller.acknowledged and labeller.acknowledged.items() <= labels.items()
    print(f"{len(chaos.run_ids)} runs, {len(labeller.acknowledged)} labels, faults: {dict(Counter(plan))}")
