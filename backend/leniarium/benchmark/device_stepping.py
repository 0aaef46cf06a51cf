"""The rows about stepping dense worlds on a device. Each contender gets its best batch size."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec

import numpy as np
import torch

from leniarium.benchmark.baseline import TunedWorlds, spectrum
from leniarium.benchmark.stepping import STEPS, restless
from leniarium.benchmark.timing import Row, Work, seconds, side_by_side
from leniarium.lenia.devices import Device
from leniarium.lenia.engines.cpu.world import tabulate
from leniarium.lenia.engines.device.laws import layout_of
from leniarium.lenia.engines.device.memory import room_on
from leniarium.lenia.engines.device.worlds import Worlds, placed
from leniarium.lenia.kernels import bell
from leniarium.lenia.pattern import Pattern
from leniarium.lenia.simulation import simulate

SIZES = (128, 256)

Contender = Callable[[Pattern, int, int], Work]
"""From a pattern, a batch size and a number of steps: work that returns once the device has done them."""

_WAVES = (0.125, 0.25, 0.5, 1, 2, 4, 8, 16)  # batch sizes, in worlds for each multiprocessor
_TOLERANCE = 1e-4


def _waiting(work: Work, place: str) -> Work:
    def waited() -> None:
        work()
        if place != "cpu":
            torch.cuda.synchronize(place)

    return waited


def _ours(device: Device, pattern: Pattern, batch: int, steps: int) -> Work:
    size = pattern.cells.shape[-1]
    table, cells = tabulate(pattern.rule, size), placed([pattern.cells] * batch, size, device.place)
    worlds = Worlds([table] * batch, cells.clone(), layout_of(table, size), device)

    def work() -> None:
        worlds.active.copy_(cells)
        worlds.advance(steps)

    return _waiting(work, device.place)


def _eager(place: str, pattern: Pattern, batch: int, steps: int) -> Work:
    return _waiting(
        partial(TunedWorlds([pattern] * batch, pattern.cells.shape[-1], place).advance, steps), place
    )


def _graphed(place: str, pattern: Pattern, batch: int, steps: int) -> Work:
    """With no launches to wait for, a batch can be small enough to stay in the card's cache."""
    worlds, graph = TunedWorlds([pattern] * batch, pattern.cells.shape[-1], place), torch.cuda.CUDAGraph()
    worlds.advance(3)  # cuFFT cannot plan during a capture
    with torch.cuda.device(place), torch.cuda.graph(graph):
        worlds.advance(steps)

    def replay() -> TunedWorlds:
        graph.replay()
        return worlds  # the graph does not keep its tensors alive

    return _waiting(replay, place)


def _jitted(place: str, pattern: Pattern, batch: int, steps: int) -> Work:
    """An `rfft2` step in one jitted loop, as CAX takes it."""
    import jax

    rule, (kernel,), shape = pattern.rule, pattern.rule.kernels, pattern.cells.shape[1:]
    card = jax.devices("cpu" if place == "cpu" else "gpu")[torch.device(place).index or 0]
    gains = jax.device_put(spectrum(rule, kernel, shape[0]), card)

    def step(_: int, cells: jax.Array) -> jax.Array:
        potential = jax.numpy.fft.irfft2(jax.numpy.fft.rfft2(cells) * gains, shape)
        growth = 2 * bell(rule.growth, (potential - kernel.mu) / kernel.sigma, jax.numpy) - 1
        return jax.numpy.clip(cells + growth / rule.T, 0, 1)

    run = jax.jit(lambda cells: jax.lax.fori_loop(0, steps, step, cells))
    worlds = jax.device_put(np.repeat(pattern.cells, batch, axis=0), card)
    return lambda: run(worlds).block_until_ready()


def _rivals(place: str) -> dict[str, list[Contender]]:
    rivals: dict[str, list[Contender]] = {"tuned PyTorch": [partial(_eager, place)]}
    if place != "cpu":
        rivals["tuned PyTorch"].append(partial(_graphed, place))
    if find_spec("jax"):
        os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"  # or it takes most of the card for good
        import jax

        if place == "cpu" or jax.default_backend() == "gpu":
            rivals["jitted JAX"] = [partial(_jitted, place)]
    return rivals


def _batches(pattern: Pattern, place: str) -> list[int]:
    size = pattern.cells.shape[-1]
    most = room_on(place) // layout_of(tabulate(pattern.rule, size), size).world_bytes
    units = 0.25 if place == "cpu" else torch.cuda.get_device_properties(place).multi_processor_count
    return sorted({max(1, min(int(waves * units), most)) for waves in _WAVES})


def _best(
    ways: Sequence[Contender], pattern: Pattern, batches: Sequence[int], steps: int
) -> tuple[Work, int]:
    def cost(choice: tuple[Contender, int]) -> float:
        work = choice[0](pattern, choice[1], steps)
        return min(seconds(work) for _ in range(3)) / choice[1]  # the first may compile

    way, batch = min(((way, batch) for way in ways for batch in batches), key=cost)
    return way(pattern, batch, steps), batch


def _check(device: Device, pattern: Pattern) -> None:
    """The speed of a wrong engine means nothing."""
    size = pattern.cells.shape[-1]
    (ours,), (expected,) = (simulate([pattern], 10, size, device=name) for name in (str(device), "cpu"))
    if not (error := np.abs(ours - expected).max()) < _TOLERANCE:
        raise ArithmeticError(f"{device} strays from the CPU's engine by {error:.2g} in ten steps at {size}²")


def dense_rows(device: Device, sizes: Sequence[int] = SIZES, steps: int = STEPS) -> Iterator[Row]:
    for size in sizes:
        _check(device, pattern := restless(size, 13))
        batches, rivals = _batches(pattern, device.place), _rivals(device.place)
        contenders: list[list[Contender]] = [[partial(_ours, device)], *rivals.values()]
        best = [_best(ways, pattern, batches, steps) for ways in contenders]
        times = side_by_side(*(work for work, _ in best))
        ours, *theirs = (batch * steps / time for (_, batch), time in zip(best, times, strict=True))
        name = f"Dense {size}², {device}, batch {best[0][1]}"
        for rival, (_, batch), rate in zip(rivals, best[1:], theirs, strict=True):
            yield Row(
                name, "world steps a second", ours, rate, f"{rival}, batch {batch}", more_is_better=True
            )
