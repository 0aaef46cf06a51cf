"""Work spread over the cores that this process may use."""

import os
from collections.abc import Callable, Iterable, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event, Lock
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_every_core(function: Callable[[A], B], items: Iterable[A], stop: Event | None = None) -> list[B]:
    """`function` of each item, in order. It gains only where it releases the GIL.

    Items are drawn as the threads need them. An error or Ctrl-C sets `stop`, which a long `function` should
    watch.
    """
    threads = min(count_cores(), len(items)) if isinstance(items, Sized) else count_cores()
    if threads <= 1:
        return [function(item) for item in items]
    results: dict[int, B] = {}
    queue, drawing, stopped = enumerate(items), Lock(), stop or Event()

    def drain(others: Iterable[Future[None]] = ()) -> None:
        """The threads share one queue: a future for each item would cost more than a small item."""
        try:
            while not stopped.is_set():
                with drawing:
                    if (drawn := next(queue, None)) is None:
                        break
                results[drawn[0]] = function(drawn[1])
            for other in others:
                other.result()
        except BaseException:
            stopped.set()
            raise

    with ThreadPoolExecutor(threads - 1) as pool:
        drain([pool.submit(drain) for _ in range(threads - 1)])
    return [results[index] for index in range(len(results))]
