"""The mathematics of a rule: kernel cores, growth functions and kernel weights (Chan 2019)."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leniarium.errors import InputError
from leniarium.lenia.rule import Core, Growth, Kernel, Rule

Floats = NDArray[np.float64]
Weights = NDArray[np.float32]

BIRTH_WIDTH: dict[Growth, float] = {
    "polynomial": 3 * math.sqrt(1 - 0.5**0.25),
    "gaussian": math.sqrt(2 * math.log(2)),
    "step": 1.0,
}
"""Growth is positive only within this many σ of μ."""


def bell(growth: Growth, z: Any, xp: Any = np) -> Any:
    """Growth is 2 · bell − 1, at z = (u − μ) / σ. `xp` is NumPy, PyTorch or the compiled engine's vectors."""
    match growth:
        case "polynomial":
            base = xp.clip(1 - z * z * (1 / 9), 0, None)
            square = base * base
            return square * square
        case "gaussian":
            return xp.exp(z * z * -0.5)
        case "step":
            return xp.where(z * z <= 1, 1.0, 0.0)


def growth_curve(growth: Growth, mu: float, sigma: float, u: Floats) -> Floats:
    """The growth, in [−1, 1], at each potential."""
    return np.asarray(2 * bell(growth, (u - mu) / sigma) - 1)


def _core(core: Core, r: Floats) -> Floats:
    band = (r >= 0.25) & (r <= 0.75)
    match core:
        case "polynomial":
            return np.asarray((4 * r * (1 - r)) ** 4)
        case "exponential":
            return np.exp(4 - 1 / np.maximum(r * (1 - r), 1e-9))
        case "step":
            return band.astype(float)
        case "life":
            return band + 0.5 * (r < 0.25)


def _shell(core: Core, rings: int, radius: float, r: Floats) -> tuple[NDArray[np.intp], Floats]:
    """Which ring each distance falls in, and the core's height there."""
    position = rings * r / radius
    return np.minimum(position.astype(np.intp), rings - 1), (r < radius) * _core(core, position % 1)


def kernel_profile(kernel: Kernel, r: Floats) -> Floats:
    """The kernel's height at each distance, in units of R."""
    ring, height = _shell(kernel.core, len(kernel.rings), kernel.radius, r)
    return np.asarray(np.take(kernel.rings, ring) * height)


def reach_of(rule: Rule, size: int) -> int:
    """The farthest row or column that a cell senses, in a world of this size."""
    return min(math.ceil(rule.reach) - 1, size // 2)


@lru_cache(maxsize=256)
def _folded_shell(
    core: Core, rings: int, radius: float, R: float, reach: int, size: int
) -> tuple[NDArray[np.intp], Floats, Floats]:
    """As `_shell` over a quadrant, with each height times its mirror images; and each ring's sum."""
    offsets = np.arange(reach + 1)
    r = np.sqrt((offsets[:, None] / R) ** 2 + (offsets / R) ** 2)
    ring, height = _shell(core, rings, radius, r)
    copies = np.where((offsets == 0) | (2 * offsets == size), 1, 2)
    height = height * copies[:, None] * copies
    return ring, height, np.asarray(np.bincount(ring.ravel(), height.ravel(), rings), float)


@lru_cache(maxsize=64)
def _folded(core: Core, rings: tuple[float, ...], radius: float, R: float, reach: int, size: int) -> Weights:
    ring, height, sums = _folded_shell(core, len(rings), radius, R, reach, size)
    heights = np.array(rings)
    return np.asarray((heights / (heights.dot(sums) or 1))[ring] * height, np.float32)


def folded_weights(rule: Rule, kernel: Kernel, size: int) -> Weights:
    """(reach + 1, reach + 1): at [y, x], the summed weight of the neighbours at (±y, ±x). Do not change it.

    The weights add up to 1, or are all 0 for a kernel that covers no cell.
    """
    return _folded(kernel.core, kernel.rings, kernel.radius, rule.R, reach_of(rule, size), size)


def step_shares(rule: Rule) -> list[float]:
    """For each kernel, what one step adds to its target where its growth is 1."""
    totals = [0.0] * rule.channels
    for kernel in rule.kernels:
        totals[kernel.target] += kernel.weight
    return [kernel.weight / (totals[kernel.target] or 1) / rule.T for kernel in rule.kernels]


def is_empty(rule: Rule) -> bool:
    """Whether one of its kernels covers no cell, as at R = 1."""
    size = 2 * math.ceil(rule.reach) + 1
    return not all(folded_weights(rule, kernel, size).any() for kernel in rule.kernels)


def check_rule(rule: Rule) -> None:
    if is_empty(rule):
        raise InputError(
            f"a kernel is empty at R = {rule.R:g}: it gives no cell any weight. "
            "Use a larger R, or a ring height above 0"
        )
