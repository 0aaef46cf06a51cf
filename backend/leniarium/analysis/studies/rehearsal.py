"""Loading and compiling what a method needs, before any run's clock starts."""

import time
from contextlib import suppress
from functools import lru_cache

from leniarium.limits import MAX_SEED, MAX_STUDY_METHODS
from leniarium.search.aml import Search
from leniarium.search.descriptors import DivergedError
from leniarium.search.settings import Settings, Warmup

_ROUNDS = 2  # the first samples, and the second breeds and rebuilds
_LONG_ROUND = 20.0  # seconds, beside which what is left to load does not matter


def rehearse(settings: Settings, device: str) -> None:
    """Play a few rounds and throw them away, once in a process for the same settings."""
    short = {"warmup": Warmup(), "generations": _ROUNDS, "rebuilds": (_ROUNDS - 1,), "weights_from": None}
    _rehearse(settings.model_copy(update=short), device)


@lru_cache(2 * MAX_STUDY_METHODS)
def _rehearse(settings: Settings, device: str) -> None:
    search, began = Search(settings, MAX_SEED, device=device), time.monotonic()
    with suppress(DivergedError):  # the run itself has another seed, and may not
        while not search.done and time.monotonic() - began < _LONG_ROUND:
            search.play()
