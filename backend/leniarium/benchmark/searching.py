"""The rows about whole generations."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from leniarium.benchmark.baseline import tuned
from leniarium.benchmark.stepping import against, restless
from leniarium.benchmark.timing import Row, on_cores, seconds, side_by_side
from leniarium.config import Config
from leniarium.lenia.cores import count_cores
from leniarium.lenia.pattern import Pattern, to_cells
from leniarium.search.aml import Search
from leniarium.search.descriptors.picture_vae import network_for
from leniarium.search.descriptors.training import draw
from leniarium.search.evaluation import evaluate
from leniarium.search.individual import Candidate
from leniarium.search.presets import load_settings
from leniarium.store import leases, lifecycle
from leniarium.store.changes import Changes
from leniarium.store.commits import commit_slice
from leniarium.store.database import open_database


def discover_rows(lead: int = 20, turns: int = 25) -> Iterator[Row]:
    """Timed after `lead` generations, when children have replaced most fresh samples."""
    settings = load_settings("discover")
    search = Search(settings, 0, device="cpu")
    for _ in range(lead):
        search.play()
    batch = search.ask()
    search.play()
    name, steps = "A `discover` population, measured and verified", len(batch.candidates) * settings.steps
    yield against(
        name, lambda: evaluate(settings, batch), steps, tuned(restless(settings.size, 13), settings.size)
    )

    if not hasattr(os, "sched_setaffinity") or count_cores() < 2:
        return
    twin = Search.restore(
        settings, 0, search.checkpoint(), list(search.archive.elites.values()), device="cpu"
    )
    two = one = 0.0
    for _ in range(turns):  # the same generations, in turn
        with on_cores(2):
            two += seconds(search.play) / turns
        with on_cores(1):
            one += seconds(twin.play) / turns
    yield Row("A `discover` generation on two cores", "s", two, one, "one core")


def _plain_generation(candidates: Sequence[Candidate], size: int, steps: int) -> float:
    """Tuned stepping, then the same network in default float32 PyTorch. It measures and stores nothing."""
    stepping = tuned(Pattern(candidates[0].rule, to_cells(candidates[0].start)), size)
    network, rng = network_for(size, 8), np.random.default_rng(0)
    adam = torch.optim.Adam(network.parameters())
    pictures = torch.from_numpy(np.stack([to_cells(candidate.start) for candidate in candidates]))

    def train() -> None:
        latents, divergence = draw(network["encoder"](network["down"](pictures)), rng)
        error = binary_cross_entropy_with_logits(network["up"](network["decoder"](latents)), pictures)
        adam.zero_grad()
        torch.autograd.backward(error + divergence.sum())
        adam.step()

    step, training = side_by_side(stepping.work, train, turns=2)
    return step / stepping.world_steps * steps * len(candidates) + training


def thesis_row(turns: int = 10) -> Row:
    """`turns` generations and their commit, once the archive has begun to fill."""
    settings = load_settings("thesis-4", {"warmup": {"catalogue_epochs": 0, "generations": 0}})
    search, changes = Search(settings, 0, device="cpu"), Changes()
    with tempfile.TemporaryDirectory() as folder:
        database = open_database(Config(data_dir=Path(folder), database_url=None, broker_url=None))
        with database.write() as session:
            run = lifecycle.create_run(session, settings, preset="thesis-4", seed=0)
            leases.claim(session, run.id, run.seq, "bench", 3600)
        for _ in range(3):
            changes.add(search.play())

        def play() -> None:
            for _ in range(turns):
                changes.add(search.play())
            lease = leases.Lease(run.id, run.seq, run.token)
            if not commit_slice(database, lease, changes, search.progress, search.checkpoint(), False):
                raise RuntimeError("the benchmark's commit was refused")

        ours = seconds(play) / turns
        database.close()
    theirs = _plain_generation(search.ask().candidates, settings.size, settings.steps)
    return Row("A `thesis-4` generation, stored", "s", ours, theirs, "default PyTorch")
