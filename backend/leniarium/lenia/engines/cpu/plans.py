"""The lengths that the engine transforms, and the tables for each.

A column of n real cells is read as n/2 complex numbers, even rows real and odd rows imaginary. After a
complex transform, the real part at frequency k and the imaginary part at n/2 − k form a *couple*, and so do
the other two parts. One plane rotation of a couple gives a real coefficient of frequency k and one of
n/2 − k. A kernel is even along both axes, so convolving with it only scales such coefficients.
"""

import numpy as np

from leniarium.limits import MAX_RADIUS, MAX_WORLD

LEAF = 8
RADICES = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14)
"""A transform is some passes of radix 4, one pass of a radix from these, and one of radix `LEAF`.

Radix 16 would need more registers than there are, and is slower than two passes of 4.
"""

_FACTORS = {
    2 * LEAF * radix * 4**outer: (outer, radix)
    for outer in (2, 1, 0)
    for radix in RADICES
    if 2 * LEAF * radix * 4**outer <= MAX_WORLD + 2 * MAX_RADIUS
}
LENGTHS = np.array(sorted(_FACTORS))
_LONGEST = LENGTHS[-1]

PLAN = np.dtype(
    [
        ("length", np.int64),
        ("outer", np.int64),
        ("radix", np.int64),
        ("twiddles", np.float32, 2 * _LONGEST),  # pass by pass: [offset, 1 ≤ output < radix, re or im]
        ("rows", np.int32, _LONGEST),  # [couple, side]: where its two parts lie after the transform
        ("slopes", np.float32, _LONGEST // 2),  # [couple]: the tangent of its rotation
        ("frequencies", np.int32, _LONGEST),  # [couple, side], after the rotation
        ("scales", np.float32, _LONGEST // 2 + 1),  # [frequency]: undoes the gain of going there and back
        ("cosines", np.float32, _LONGEST),  # cos(2π i / length)
    ],
    align=True,
)


def _fill(plan: np.void, length: int) -> None:
    half = length // 2
    outer, radix = _FACTORS[length]
    twiddles, span = [], half
    digits, position = np.arange(half), np.zeros(half, int)
    for factor in (*[4] * outer, radix, LEAF):
        stride = span // factor
        twiddles.append(
            np.exp(-2j * np.pi / span * np.outer(np.arange(stride), np.arange(1, factor))).ravel()
        )
        position += digits % factor * stride
        digits, span = digits // factor, stride

    couple = np.arange(half)
    k = np.where(couple == 1, half // 2, couple // 2)
    swapped = (couple > 1) & (couple % 2 == 1)
    slopes = np.tan(np.pi / 4 - np.pi * k / length)
    scales = np.empty(half + 1)
    scales[k] = scales[half - k] = 1 / (half * (1 + slopes**2))
    tables = {
        "twiddles": np.concatenate(twiddles).view(float),
        "rows": np.stack([2 * position[k] + swapped, 2 * position[-k] + ~swapped], axis=1).ravel(),
        "slopes": slopes,
        "frequencies": np.stack([k, half - k], axis=1).ravel(),
        "scales": scales,
        "cosines": np.cos(2 * np.pi / length * np.arange(length)),
    }
    plan["length"], plan["outer"], plan["radix"] = length, outer, radix
    for name, table in tables.items():
        plan[name][: len(table)] = table


PLANS = np.zeros(len(LENGTHS), PLAN)
for _plan, _length in zip(PLANS, LENGTHS.tolist(), strict=True):
    _fill(_plan, _length)
