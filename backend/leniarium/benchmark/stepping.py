"""The rows about stepping worlds through `leniarium.simulate`."""

from collections.abc import Iterator, Sequence

import numpy as np

from leniarium.benchmark.baseline import Baseline, tuned
from leniarium.benchmark.peers import peers
from leniarium.benchmark.timing import Row, Work, side_by_side
from leniarium.lenia.cores import count_cores
from leniarium.lenia.engines.cpu.life import Fate
from leniarium.lenia.engines.cpu.world import start_world
from leniarium.lenia.pattern import Pattern
from leniarium.lenia.rule import Growth, Kernel, Rule
from leniarium.lenia.simulation import simulate

STEPS = 200
DENSE = ((256, 13), (128, 13), (64, 13), (256, 20), (256, 27))
TYPED = ((96, 13), (96, 40), (200, 13), (200, 60), (250, 13), (384, 13), (512, 13), (512, 60))
"""Sizes and radii."""


def against(name: str, work: Work, world_steps: int, baseline: Baseline, peer: str = "tuned PyTorch") -> Row:
    ours, theirs = side_by_side(work, baseline.work)
    return Row(name, "µs a world step", 1e6 * ours / world_steps, 1e6 * theirs / baseline.world_steps, peer)


def restless(size: int, R: int, growth: Growth = "polynomial") -> Pattern:
    """A world that is still full and changing after the steps that are timed, so that no shortcut applies."""
    rule = Rule(R=R, T=10, growth=growth, kernels=(Kernel(mu=0.15, sigma=0.03),))
    cells = 0.3 * np.random.default_rng(0).random((1, size, size), np.float32)
    world = start_world(rule, cells, size)
    boxes = world.record(10, STEPS // 10).boxes
    if world.fate != Fate.ALIVE or boxes[:, 2:4].min() + R < size:
        raise RuntimeError(f"the dense world of size {size} and R {R} settled")
    return Pattern(rule, cells)


def dense_rows(shapes: Sequence[tuple[int, int]], growth: Growth = "polynomial") -> Iterator[Row]:
    for size, R in shapes:
        yield _dense(pattern := restless(size, R, growth), tuned(pattern, size), "tuned PyTorch")


def peer_rows() -> Iterator[Row]:
    for size in (256, 128):
        for name, baseline in peers(pattern := restless(size, 13, "gaussian")):
            yield _dense(pattern, baseline, name)


def _dense(pattern: Pattern, baseline: Baseline, peer: str) -> Row:
    size = pattern.cells.shape[-1]
    patterns = [pattern] * (count_cores() * max(1, 2**19 // size**2))
    name = f"Dense {size}², R {pattern.rule.R:g}" + ", Gaussian growth" * (pattern.rule.growth == "gaussian")
    return against(name, lambda: simulate(patterns, STEPS, size), STEPS * len(patterns), baseline, peer)


def collection_row(name: str, patterns: Sequence[Pattern]) -> Row:
    """The baseline is timed on the pattern with the fewest kernels, which flatters it if they differ."""
    size = max(256, *(max(pattern.cells.shape) for pattern in patterns))
    baseline = tuned(min(patterns, key=lambda pattern: len(pattern.rule.kernels)), size)
    name = f"{name}: {len(patterns)} patterns in {size}²"
    return against(name, lambda: simulate(patterns, STEPS, size), STEPS * len(patterns), baseline)
