"""Step patterns, on the fastest engine."""

import threading
from collections.abc import Callable, Iterable, Sequence
from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from leniarium.errors import InputError
from leniarium.lenia.cores import on_every_core
from leniarium.lenia.devices import EngineName, resolve_device
from leniarium.lenia.engines.cpu.world import start_world
from leniarium.lenia.kernels import check_rule
from leniarium.lenia.pattern import Cells, Pattern, check_fit
from leniarium.lenia.rule import Kernel, Rule
from leniarium.limits import MAX_STEPS, MAX_WORLD

_BURST_CELLS = 2**29  # stepped between two looks at Ctrl-C: a fraction of a second


def _check(patterns: Sequence[Pattern], steps: int, size: int) -> None:
    for name, value, low, high in (("steps", steps, 0, MAX_STEPS), ("size", size, 1, MAX_WORLD)):
        if not isinstance(value, Integral) or not low <= int(value) <= high:
            raise InputError(f"{name} must be a whole number from {low} to {high:,}, got {value!r}")
    for number, pattern in enumerate(patterns, 1):
        if not isinstance(pattern, Pattern):
            raise InputError(f"expected patterns, such as read_patterns gives, got {type(pattern).__name__}")
        try:
            check_rule(pattern.rule)
            check_fit(pattern.cells, size)
        except InputError as error:
            raise InputError(f"pattern {number} ({pattern.name or 'unnamed'}): {error}") from None


def simulate(
    patterns: Iterable[Pattern],
    steps: int = 200,
    size: int = 256,
    *,
    engine: EngineName | None = None,
    device: str = "cpu",
) -> list[Cells]:
    """Each pattern's world after `steps`, as a float32 (channels, size, size) array.

    A pattern starts in the middle of an empty torus, and is never recentred. Rules may differ. Unless an
    `engine` is named, the compiled one runs on every core of a CPU, and the reference one on a CUDA `device`.
    """
    patterns = [patterns] if isinstance(patterns, Pattern) else list(patterns)
    _check(patterns, steps, size)
    chosen = resolve_device(f"{device}+{engine}" if engine else device)
    if chosen.batched:
        from leniarium.lenia.engines.device.batching import simulate_on

        return simulate_on(chosen, patterns, int(steps), int(size))

    stop = threading.Event()

    def run(pattern: Pattern) -> Cells:
        world = start_world(pattern.rule, pattern.cells, size)
        burst = _burst(pattern, size)
        for done in range(0, steps, burst):
            if not stop.is_set():
                world.advance(min(burst, steps - done))
        return world.cells()

    return on_every_core(run, patterns, stop)


def _burst(pattern: Pattern, size: int) -> int:
    return max(1, _BURST_CELLS // (size * size * len(pattern.rule.kernels)))


def film(
    pattern: Pattern,
    steps: int,
    size: int,
    every: int = 1,
    on_steps: Callable[[int], object] = lambda _: None,
) -> NDArray[np.float32]:
    """(frames, channels, size, size): the world at the start, after each `every` steps, and at the end.

    It steps in bursts, between which Ctrl-C is heard and `on_steps` is told how many were taken.
    """
    _check([pattern], steps, size)
    world, burst = start_world(pattern.rule, pattern.cells, size), _burst(pattern, size)
    moments = [*range(0, steps, every), steps]
    frames, age = np.zeros((len(moments), pattern.rule.channels, size, size), np.float32), 0
    for frame, moment in zip(frames, moments, strict=True):
        while age < moment:
            world.advance(taken := min(burst, moment - age))
            on_steps(taken)
            age += taken
        world.record(1, 0).paste(frame[None])
    return frames


def warm_up() -> None:
    """Compile the engine, or load it from disk."""
    rule = Rule(R=4, T=10, kernels=(Kernel(mu=0.15, sigma=0.015),))
    simulate([Pattern(rule, np.ones((1, 4, 4), np.float32))], steps=1, size=32)
