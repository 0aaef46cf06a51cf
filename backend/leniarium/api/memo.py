"""A bounded cache that threads share."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class Memo(Generic[T]):
    def __init__(self, capacity: int, weigh: Callable[[T], int] | None = None) -> None:
        """`capacity` is in the units of `weigh`, or else in values."""
        self._values: LRUCache[Hashable, T] = LRUCache(capacity, weigh)
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            return self._values.get(key)

    def put(self, key: Hashable, value: T) -> T:
        with self._lock:
            if self._values.getsizeof(value) <= self._values.maxsize:
                self._values[key] = value
        return value

    def clear(self) -> None:
        with self._lock:
            self._values.clear()
