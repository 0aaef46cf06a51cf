"""Other ways in which people step Lenia. Each gives work, and the world steps that it does."""

from collections.abc import Iterator
from importlib.util import find_spec

import numpy as np

from leniarium.benchmark.baseline import Baseline
from leniarium.benchmark.timing import seconds
from leniarium.lenia.cores import count_cores, on_every_core
from leniarium.lenia.kernels import growth_curve, kernel_profile
from leniarium.lenia.pattern import Pattern

_STEPS = 25


def _numpy(pattern: Pattern) -> Baseline:
    """Complex FFTs in float64, as in Chan's program and the thesis, with a world on each core."""
    rule, kernel, size = pattern.rule, pattern.rule.kernels[0], pattern.cells.shape[-1]
    offsets = np.fft.fftfreq(size, 1 / size)
    weights = kernel_profile(kernel, np.hypot(offsets[:, None], offsets) / rule.R)
    gains = np.fft.fft2(weights / weights.sum())

    def run(_: int) -> None:
        cells = pattern.cells[0].astype(float)
        for _ in range(_STEPS):
            potential = np.fft.ifft2(gains * np.fft.fft2(cells)).real
            cells = np.clip(
                cells + growth_curve(rule.growth, kernel.mu, kernel.sigma, potential) / rule.T, 0, 1
            )

    def work() -> None:
        on_every_core(run, range(count_cores()))

    return Baseline(work, _STEPS * count_cores())


def _cax(pattern: Pattern, batch: int) -> Baseline:
    import jax
    from cax.cs import lenia

    rule, kernel, array = pattern.rule, pattern.rule.kernels[0], jax.numpy.array
    parameters = lenia.LeniaRuleParams(
        channel_source=array([0]),
        channel_target=array([0]),
        weight=array([1.0]),
        kernel_params=lenia.kernel.KernelParams(r=array([1.0]), b=array([kernel.rings])),
        growth_params=lenia.growth.GrowthParams(mean=array([kernel.mu]), std=array([kernel.sigma])),
    )
    core = lenia.kernel.polynomial_kernel_fn
    system = lenia.Lenia(
        pattern.cells.shape[1:], 1, R=rule.R, T=rule.T, kernel_fn=core, rule_params=parameters
    )
    step = jax.vmap(system._step)
    run = jax.jit(lambda cells: jax.lax.fori_loop(0, _STEPS, lambda _, state: step(state), cells))
    worlds = array([pattern.cells[0, ..., None]] * batch)

    def work() -> None:
        on_every_core(lambda _: run(worlds).block_until_ready(), range(count_cores()))

    work()
    return Baseline(work, _STEPS * batch * count_cores())


def peers(pattern: Pattern) -> Iterator[tuple[str, Baseline]]:
    """For a classic pattern that fills its world. CAX takes part if it is installed."""
    yield "NumPy", _numpy(pattern)
    if find_spec("cax"):
        trials = [_cax(pattern, batch) for batch in (1, 4, 16)]
        yield "CAX", min(trials, key=lambda trial: seconds(trial.work) / trial.world_steps)
