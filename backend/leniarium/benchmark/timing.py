"""How the benchmark takes a time, and what it reports."""

import time
from collections.abc import Callable
from typing import NamedTuple

Work = Callable[[], object]


class Row(NamedTuple):
    work: str
    unit: str
    ours: float
    baseline: float
    against: str = "tuned PyTorch"

    @property
    def ratio(self) -> float:
        return self.baseline / self.ours


def seconds(work: Work) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def side_by_side(*works: Work, turns: int = 3) -> list[float]:
    """The best time of each. They take turns, so that a noisy moment cannot favour one."""
    times = [[seconds(work) for work in works] for _ in range(turns)]
    return [min(column) for column in zip(*times, strict=True)]
