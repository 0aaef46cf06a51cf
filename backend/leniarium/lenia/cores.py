"""Work spread over the cores that this process may use."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_every_core(function: Callable[[A], B], items: Iterable[A]) -> list[B]:
    """`function` of each item, in order. It gains only where it releases the GIL."""
    items = list(items)
    threads = min(count_cores(), len(items))
    if threads <= 1:
        return [function(item) for item in items]
    results: dict[int, B] = {}
    queue = iter(list(enumerate(items)))  # shared: a future for each item would cost more than a small item

    def drain() -> None:
        try:
            for index, item in queue:
                results[index] = function(item)
        finally:
            for _ in queue:  # after an error or Ctrl-C, leave nothing for the other threads
                pass

    with ThreadPoolExecutor(threads - 1) as pool:
        others = [pool.submit(drain) for _ in range(threads - 1)]
        drain()
        for other in others:
            other.result()
    return [results[index] for index in range(len(items))]
