"""Step patterns, on the fastest engine."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from leniarium.errors import InputError
from leniarium.lenia.cores import on_every_core
from leniarium.lenia.engines.cpu.world import start_world
from leniarium.lenia.kernels import check_rule
from leniarium.lenia.pattern import Cells, Pattern, check_fit, place
from leniarium.lenia.rule import Kernel, Rule
from leniarium.limits import MAX_STEPS, MAX_WORLD

_BATCH_CELLS = 2**24  # in one batch of the reference engine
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
    engine: Literal["compiled", "reference"] | None = None,
    device: str = "cpu",
) -> list[Cells]:
    """Each pattern's world after `steps`, as a float32 (channels, size, size) array.

    A pattern starts in the middle of an empty torus, and is never recentred. Rules may differ. On a CPU the
    compiled engine runs on every core; on any other PyTorch `device` the reference engine runs.
    """
    patterns = [patterns] if isinstance(patterns, Pattern) else list(patterns)
    _check(patterns, steps, size)
    if engine not in (None, "reference") and (engine, device) != ("compiled", "cpu"):
        raise InputError(
            f"there is no engine {engine!r} for {device!r}; use 'reference', or 'compiled' on 'cpu'"
        )
    if engine == "reference" or device != "cpu":
        return _on_reference(patterns, steps, size, device)

    stop = threading.Event()

    def run(pattern: Pattern) -> Cells:
        world = start_world(pattern.rule, pattern.cells, size)
        burst = max(1, _BURST_CELLS // (size * size * len(pattern.rule.kernels)))
        for done in range(0, steps, burst):
            if not stop.is_set():
                world.advance(min(burst, steps - done))
        return world.cells()

    return on_every_core(run, patterns, stop)


def _on_reference(patterns: Sequence[Pattern], steps: int, size: int, device: str) -> list[Cells]:
    from leniarium.lenia.engines.reference import Worlds, layout_of

    groups = defaultdict(list)
    for index, pattern in enumerate(patterns):
        groups[layout_of(pattern.rule)].append(index)
    results: dict[int, Cells] = {}
    for group in groups.values():
        room = max(1, _BATCH_CELLS // (size * size * len(patterns[group[0]].rule.kernels)))
        for batch in (group[at : at + room] for at in range(0, len(group), room)):
            cells = np.stack([place(patterns[index].cells, size) for index in batch])
            worlds = Worlds([patterns[index].rule for index in batch], cells, device)
            worlds.advance(steps)
            results.update(zip(batch, worlds.cells.cpu().numpy(), strict=True))
    return [results[index] for index in range(len(patterns))]


def film(pattern: Pattern, steps: int, size: int, every: int = 1) -> NDArray[np.float32]:
    """(frames, channels, size, size): the world at the start, and then after each `every` steps."""
    _check([pattern], steps, size)
    world = start_world(pattern.rule, pattern.cells, size)
    frames = np.zeros((1 + steps // every, pattern.rule.channels, size, size), np.float32)
    world.record(1, 0).paste(frames[:1])
    world.record(steps // every, every).paste(frames[1:])
    return frames


def warm_up() -> None:
    """Compile the engine, or load it from disk."""
    rule = Rule(R=4, T=10, kernels=(Kernel(mu=0.15, sigma=0.015),))
    simulate([Pattern(rule, np.ones((1, 4, 4), np.float32))], steps=1, size=32)
