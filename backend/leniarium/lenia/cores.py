"""Work spread over the cores that this process may use."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import takewhile
from threading import Event
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_every_core(function: Callable[[A], B], items: Iterable[A], stop: Event | None = None) -> list[B]:
    """`function` of each item, in order. It gains only where it releases the GIL.

    An error or Ctrl-C sets `stop`, which a long `function` should watch.
    """
    work, stopped = list(enumerate(items)), stop or Event()
    threads = min(count_cores(), len(work))
    if threads <= 1:
        return [function(item) for _, item in work]
    results: dict[int, B] = {}
    queue = iter(work)  # shared: a future for each item would cost more than a small item

    def drain(others: Iterable[Future[None]] = ()) -> None:
        try:
            for index, item in takewhile(lambda _: not stopped.is_set(), queue):
                results[index] = function(item)
            for other in others:
                other.result()
        except BaseException:
            stopped.set()
            raise

    with ThreadPoolExecutor(threads - 1) as pool:
        drain([pool.submit(drain) for _ in range(threads - 1)])
    return [results[index] for index in range(len(work))]
