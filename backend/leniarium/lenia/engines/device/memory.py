"""Batches that size themselves to a device's memory, and shrink when it runs out."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

import torch

A = TypeVar("A")
B = TypeVar("B")
K = TypeVar("K", bound=Hashable)

_SHARE = 0.5  # of a card's free memory; the rest is for training, and for cuFFT's plans
_HOST_BYTES = 2**29
_MOST_BYTES = 2**35  # keeps what any one FFT takes under 2³¹ numbers
_SYMPTOMS = ("out of memory", "ALLOC_FAILED", "CUFFT_INTERNAL_ERROR", "can't allocate memory")
"""PyTorch's CUDA allocator has an error of its own. cuFFT, cuBLAS and the CPU's raise RuntimeError."""


def room_on(place: str) -> int:
    """The bytes that a batch may take."""
    if place == "cpu":
        return _HOST_BYTES
    idle = torch.cuda.memory_reserved(place) - torch.cuda.memory_allocated(place)
    return min(int(_SHARE * (torch.cuda.mem_get_info(place)[0] + idle)), _MOST_BYTES)


def shrinking(work: Callable[[int], B], most: int) -> B:
    """`work(most)`, with `most` halved each time that memory runs out. `work` must be able to start again."""
    while True:
        try:
            return work(most)
        except (RuntimeError, MemoryError) as error:
            if isinstance(error, RuntimeError) and not any(symptom in str(error) for symptom in _SYMPTOMS):
                raise
            if most == 1:
                raise MemoryError("the device has too little free memory for the smallest batch") from error
        most //= 2
        torch.cuda.empty_cache()  # only now that the error, which holds the tensors, is gone


def in_batches(work: Callable[[Sequence[A]], Sequence[B]], items: Sequence[A], most: int) -> list[B]:
    """The results of `work` on slices of `most` items, or of as many as turn out to fit."""
    results: list[B] = []

    def attempt(count: int) -> Sequence[B]:
        return work(items[len(results) :][:count])

    while left := len(items) - len(results):
        results += (done := shrinking(attempt, min(max(most, 1), left)))
        most = len(done)
    return results


def by_group(work: Callable[[K, list[A]], Sequence[B]], items: Sequence[A], keys: Sequence[K]) -> list[B]:
    """The results of `work` on each set of items that share a key, in the order of the items."""
    groups: dict[K, list[int]] = defaultdict(list)
    for index, key in enumerate(keys):
        groups[key].append(index)
    results: dict[int, B] = {}
    for key, group in groups.items():
        results.update(zip(group, work(key, [items[index] for index in group]), strict=True))
    return [results[index] for index in range(len(items))]
