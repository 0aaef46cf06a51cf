"""How the benchmark takes a time, and what it reports."""

import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

Work = Callable[[], object]


class Row(NamedTuple):
    work: str
    unit: str
    ours: float
    baseline: float
    against: str = "tuned PyTorch"
    more_is_better: bool = False

    @property
    def ratio(self) -> float:
        gain, cost = (self.ours, self.baseline) if self.more_is_better else (self.baseline, self.ours)
        return gain / cost if cost else math.inf


def seconds(work: Work) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """Keep this thread, and those that it starts, to so many cores. It needs Linux."""
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, cores[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def side_by_side(*works: Work, turns: int = 3) -> list[float]:
    """The best time of each. They take turns, so that a noisy moment cannot favour one."""
    times = [[seconds(work) for work in works] for _ in range(turns)]
    return [min(column) for column in zip(*times, strict=True)]
