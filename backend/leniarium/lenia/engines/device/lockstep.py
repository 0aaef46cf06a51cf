"""Run code that is written for one world on many at once.

Each call runs in a greenlet until it asks for work on the device. Those that ask for the same work are then
served as one batch, and go on. So a device takes the very decisions that a CPU does, from the same code.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeVar, cast

from greenlet import getcurrent, greenlet

from leniarium.lenia.cores import on_every_core

A = TypeVar("A")
B = TypeVar("B")


class Service(Protocol[A, B]):
    """Work on a batch. Services that are equal share one."""

    @property
    def length(self) -> float:
        """The shortest is served first, which lets stragglers catch up and join the long ones."""

    def __call__(self, items: list[A], /) -> list[B]: ...


def together(service: Service[A, B], item: A) -> B:
    """Wait for the result of `service` on `item`. Only a function that `in_lockstep` runs may call it."""
    return cast(B, cast(greenlet, getcurrent().parent).switch((service, item)))


def in_lockstep(function: Callable[[A], B], items: Iterable[A]) -> list[B]:
    """`function` of each item, in order."""
    results: dict[int, B] = {}
    waiting: dict[Service[Any, Any], list[tuple[int, greenlet, Any]]] = defaultdict(list)

    def resume(index: int, task: greenlet, value: Any) -> None:
        answer = task.switch(value)
        if task.dead:
            results[index] = answer
        else:
            waiting[answer[0]].append((index, task, answer[1]))

    for index, item in enumerate(items):
        resume(index, greenlet(function), item)
    while waiting:
        shortest = min(service.length for service in waiting)
        for service in [service for service in waiting if service.length == shortest]:
            indices, tasks, asked = zip(*waiting.pop(service), strict=True)
            for index, task, value in zip(indices, tasks, service(list(asked)), strict=True):
                resume(index, task, value)
    return [results[index] for index in range(len(results))]


Job = Callable[[], Any]


@dataclass(frozen=True)
class _Errands:
    """Lists of jobs, which are all given to `run` as one."""

    run: Callable[[Callable[[Job], Any], list[Job]], list[Any]]
    length: float

    def __call__(self, lists: list[Sequence[Job]]) -> list[list[Any]]:
        results = iter(self.run(lambda job: job(), [job for jobs in lists for job in jobs]))
        return [[next(results) for _ in jobs] for jobs in lists]


def side_by_side(function: Callable[[A], B], items: Iterable[A]) -> list[B]:
    """`map`, with the calls in lockstep. It waits until nothing else can go on, so that many join it."""
    jobs: Sequence[Job] = [partial(function, item) for item in items]
    return together(_Errands(in_lockstep, math.inf), jobs)


def on_a_core(job: Callable[[], B]) -> B:
    """Do a job that asks nothing of the device, beside others of its kind on the CPU's cores."""
    jobs: Sequence[Job] = [job]
    return cast(B, together(_Errands(on_every_core, 0), jobs)[0])
