"""Real Fourier transforms down columns of vectors. Each lane is a transform of its own; see `plans`."""

from typing import Any

from leniarium.lenia.compilation import inner
from leniarium.lenia.engines.cpu.butterflies import Complex, dft
from leniarium.lenia.engines.cpu.plans import LEAF, RADICES
from leniarium.lenia.engines.cpu.vectors import (
    LANES,
    Memory,
    Value,
    Variable,
    cases,
    constant,
    emitted,
    loop,
    transpose,
)


def _pass(
    source: Memory,
    target: Memory,
    blocks: Value,
    radix: int,
    stride: Value | int,
    twiddles: Memory | None,
    *,
    inverse: bool,
) -> None:
    """Butterflies of one radix. The inverse is the same transform with real and imaginary parts swapped."""
    re, im = (1, 0) if inverse else (0, 1)
    for block in loop(blocks):
        for offset in loop(stride):
            rows = [(block * radix * stride + offset) * 2 + stride * (2 * i) for i in range(radix)]
            x = [Complex(source[row + re], source[row + im]) for row in rows]
            x = x if inverse else dft(x)
            if twiddles:
                first = offset * (2 * radix - 2) - 2
                x[1:] = [
                    x[i].times(twiddles.item(first + 2 * i), twiddles.item(first + (2 * i + 1)))
                    for i in range(1, radix)
                ]
            for row, value in zip(rows, dft(x) if inverse else x, strict=True):
                target[row + re], target[row + im] = value


@emitted
def _outer(source: Memory, target: Memory, blocks: Value, stride: Value, twiddles: Memory) -> None:
    _pass(source, target, blocks, 4, stride, twiddles, inverse=False)


@emitted
def _outer_inverse(column: Memory, blocks: Value, stride: Value, twiddles: Memory) -> None:
    _pass(column, column, blocks, 4, stride, twiddles, inverse=True)


@emitted
def _rest(source: Memory, target: Memory, blocks: Value, radix: Value, twiddles: Memory) -> None:
    for option in cases(radix, RADICES):
        _pass(source, target, blocks, option, LEAF, twiddles, inverse=False)
    _pass(target, target, blocks * radix, LEAF, 1, None, inverse=False)


@emitted
def _rest_inverse(column: Memory, blocks: Value, radix: Value, twiddles: Memory) -> None:
    _pass(column, column, blocks * radix, LEAF, 1, None, inverse=True)
    for option in cases(radix, RADICES):
        _pass(column, column, blocks, option, LEAF, twiddles, inverse=True)


@inner
def forward(source: Any, target: Any, plan: Any) -> None:
    """Transform `plan.length` vectors, leaving them in digit-reversed order. `target` may be `source`."""
    blocks, stride, used = 1, plan.length // 8, 0
    for _ in range(plan.outer):
        _outer(source, target, blocks, stride, plan.twiddles[used:])
        source, blocks, stride, used = target, blocks * 4, stride // 4, used + 6 * stride
    _rest(source, target, blocks, plan.radix, plan.twiddles[used:])


@inner
def backward(column: Any, plan: Any) -> None:
    """Undo `forward` in place, apart from a gain."""
    blocks, stride = 1 << 2 * plan.outer, LEAF * plan.radix
    used = plan.length - 2 * stride
    _rest_inverse(column, blocks, plan.radix, plan.twiddles[used:])
    for _ in range(plan.outer):
        blocks, used = blocks // 4, used - 6 * stride
        _outer_inverse(column, blocks, stride, plan.twiddles[used:])
        stride *= 4


def _rotate(a: Value, b: Value, slope: Value) -> tuple[Value, Value]:
    """A couple's two coefficients. Applied again, it gives the couple back, times 1 + slope²."""
    return b + slope * a, a - slope * b


@emitted
def scatter(
    column: Memory, spectrum: Memory, groups: Value, width: Value, rows: Memory, slopes: Memory
) -> None:
    """Rotate a transformed column's couples and transpose it, so that each lane holds one coefficient."""
    for group in loop(groups):
        tile: list[Value] = []
        for couple in (group * (LANES // 2) + i for i in range(LANES // 2)):
            a, b = column[rows.item(2 * couple)], column[rows.item(2 * couple + 1)]
            tile += _rotate(a, b, slopes.item(couple))
        for i, vector in enumerate(transpose(tile)):
            spectrum[group * width + i] = vector


@emitted
def gather(
    column: Memory, spectrum: Memory, groups: Value, width: Value, rows: Memory, slopes: Memory
) -> None:
    """Undo `scatter`, apart from a gain."""
    for group in loop(groups):
        tile = transpose([spectrum[group * width + i] for i in range(LANES)])
        for i in range(LANES // 2):
            couple = group * (LANES // 2) + i
            a, b = _rotate(tile[2 * i], tile[2 * i + 1], slopes.item(couple))
            column[rows.item(2 * couple)], column[rows.item(2 * couple + 1)] = a, b


@emitted
def convolve(
    source: Memory,
    target: Memory,
    gains: Memory,
    couples: Value,
    rows: Memory,
    slopes: Memory,
    frequencies: Memory,
) -> None:
    """Scale each coefficient of a transformed column by the gain at its frequency."""
    for couple in loop(couples):
        a, b, slope = rows.item(2 * couple), rows.item(2 * couple + 1), slopes.item(couple)
        low, high = _rotate(source[a], source[b], slope)
        low, high = low * gains[frequencies.item(2 * couple)], high * gains[frequencies.item(2 * couple + 1)]
        target[a], target[b] = _rotate(low, high, slope)


@emitted
def multiply(matrix: Memory, height: Value, width: Value, source: Memory, target: Memory) -> None:
    """A matrix of numbers times a column of vectors."""
    for row in loop(height):
        total = Variable(constant(0))
        for i in loop(width):
            total.set(total.get() + matrix.item(row * width + i) * source[i])
        target[row] = total.get()
