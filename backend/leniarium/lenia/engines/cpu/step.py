"""One Lenia step on a torus.

A plane of cells is stored as strips of `LANES` columns: [strip, row, lane]. A plane of coefficients is stored
the other way round: [group of row frequencies, column, lane].
"""

from typing import Any, get_args

import numpy as np

from leniarium.lenia.compilation import inner
from leniarium.lenia.engines.cpu import vectors
from leniarium.lenia.engines.cpu.fourier import backward, convolve, forward, gather, multiply, scatter
from leniarium.lenia.engines.cpu.vectors import LANES, Memory, Value, Variable, cases, emitted, loop
from leniarium.lenia.kernels import bell
from leniarium.lenia.rule import Growth

GROWTHS: tuple[Growth, ...] = get_args(Growth)

KERNEL = np.dtype(
    [
        ("source", np.int64),
        ("target", np.int64),
        ("growth", np.int64),
        ("mu", np.float64),
        ("sigma", np.float64),
        ("birth", np.float64),  # growth is positive within this many σ of μ
        ("share", np.float64),
    ]
)
"""The engine takes kernels sorted by target, with at least one for each channel."""


@inner
def barren(kernel: Any) -> float:
    """Below this potential growth is negative, with a margin wider than a potential's rounding error."""
    return float(kernel.mu - kernel.birth * kernel.sigma - 1e-5)


@emitted
def _grow(
    potential: Memory,
    before: Memory,
    after: Memory,
    marks: Memory,
    height: Value,
    growth: Value,
    mu: Value,
    sharpness: Value,
    share: Value,
    fertile: Value,
    floor: Value,
    ceiling: Value,
) -> Value:
    """Add a kernel's growth to a strip, and mark cells that hold or may gain life. Non-zero on change."""
    changed = Variable(mu > mu)
    for option in cases(growth, range(len(GROWTHS))):
        for row in loop(height):
            u, old = potential[row], before[row]
            gain = bell(GROWTHS[option], (u - mu) * sharpness, vectors) * (share + share) - share
            after[row] = new = vectors.clip(old + gain, floor, ceiling)
            marks.set_item(row, marks.item(row) | ((u > fertile) | (old > 0)).bits())
            changed.set(changed.get() | new.compare("!=", old))
    return changed.get().bits()


@inner
def tune(weights: Any, gains: Any, scratch: Any, down: Any, across: Any) -> None:
    """Fill `gains` [kernel, group, column frequency, lane] with the kernels' spectra on this torus."""
    taps, frequencies = weights.shape[1], across.length // 2 + 1
    waves, sums, cosines = scratch, scratch[taps * LANES :], scratch[2 * taps * LANES :]
    for frequency in range(frequencies):
        _wave(cosines[frequency * taps :], 1, taps, frequency, across)
    for group in range(down.length // LANES):
        for lane in range(LANES):
            _wave(waves[lane:], LANES, taps, down.frequencies[group * LANES + lane], down)
        for k in range(len(weights)):
            multiply(weights[k], taps, taps, waves, sums)
            multiply(cosines, frequencies, taps, sums, gains[k, group * frequencies * LANES :])


@inner
def _wave(target: Any, stride: int, taps: int, frequency: int, plan: Any) -> None:
    phase, scale = 0, plan.scales[frequency]
    for tap in range(taps):
        target[tap * stride] = plan.cosines[phase] * scale
        phase += frequency
        phase -= plan.length * (phase >= plan.length)


@inner
def step(
    before: Any,
    after: Any,
    spectra: Any,
    gains: Any,
    kernels: Any,
    marks: Any,
    column: Any,
    down: Any,
    across: Any,
) -> bool:
    """Step the planes `before` into `after`, which may be the same. True if a cell changed.

    `marks` [strip, row] gets a bit for each cell that held life or was not barren.
    """
    height, width, channels, last = down.length, across.length, len(before), len(kernels) - 1
    strips, groups = width // LANES, height // LANES

    for c in range(channels):
        for strip in range(strips):
            forward(before[c, strip * height * LANES :], column, down)
            scatter(column, spectra[c, strip * LANES * LANES :], groups, width, down.rows, down.slopes)

    # The last kernel works in its source's plane, so a classic rule needs only one.
    for group in range(groups):
        at = group * width * LANES
        for c in range(channels):
            forward(spectra[c, at:], spectra[c, at:], across)
        for k in range(last + 1):
            source = spectra[kernels[k].source, at:]
            target = source if k == last else spectra[channels + k, at:]
            gain = gains[k, group * (width // 2 + 1) * LANES :]
            convolve(source, target, gain, width // 2, across.rows, across.slopes, across.frequencies)
            backward(target, across)

    changed = 0
    for i in range(strips * height):
        marks[i] = 0
    for strip in range(strips):
        at = strip * height * LANES
        for k in range(last + 1):
            kernel = kernels[k]
            plane = kernel.source if k == last else channels + k
            gather(column, spectra[plane, strip * LANES * LANES :], groups, width, down.rows, down.slopes)
            backward(column, down)
            opens = k == 0 or kernels[k - 1].target != kernel.target
            closes = k == last or kernels[k + 1].target != kernel.target
            changed |= _grow(
                column,
                (before if opens else after)[kernel.target, at:],
                after[kernel.target, at:],
                marks[strip * height :],
                height,
                kernel.growth,
                kernel.mu,
                1 / kernel.sigma,
                kernel.share,
                barren(kernel),
                0.0 if closes else -1e30,
                1.0 if closes else 1e30,
            )
    return changed != 0
