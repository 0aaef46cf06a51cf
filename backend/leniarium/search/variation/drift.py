"""Small steps in a rule."""

import random

from leniarium.lenia.compilation import brief
from leniarium.lenia.rule import Kernel, Rule
from leniarium.search.samplers.patches import RADII

_STEPS = ((0.025, 0), (0.07, 0), (0.18, 0), (0.05, 0.07), (0.05, 0.2), (0.1, 0.2))
"""In log μ and log σ, and in the rings' heights."""

MOST_MU = 0.55
"""Above this a rule sets like putty: a large blob keeps any shape that it is cut to, and each is a form."""


def _rounded(rings: list[float]) -> tuple[float, ...]:
    """In 24ths of the highest, since Chan's programs write heights as fractions."""
    highest = max(rings)
    return tuple(round(24 * max(ring, 0) / highest) / 24 if highest > 0 else 1.0 for ring in rings)


@brief
def bounded_sigma(sigma: float) -> float:
    """In a range where animals can live, and to five places."""
    return round(min(max(sigma, 1e-4), 1.0) * 1e5) * 1e-5


def _sigma(sigma: float) -> float:
    return round(bounded_sigma(sigma), 5)


def _stepped(kernel: Kernel, step: float, ring_step: float) -> Kernel:
    """σ moves with μ and then by itself, since animals live along lines of equal σ / μ."""
    both = random.lognormvariate(0, step)
    if both > 1 and kernel.mu * both > MOST_MU:
        both = 1 / both
    mu, sigma = kernel.mu * both, kernel.sigma * both * random.lognormvariate(0, step)
    rings = _rounded([random.gauss(ring, ring_step) for ring in kernel.rings]) if ring_step else kernel.rings
    changes = {"mu": round(min(max(mu, 0.0), 1.0), 4), "sigma": _sigma(sigma), "rings": rings}
    return kernel.model_copy(update=changes)


def _reshaped(kernel: Kernel, step: float) -> Kernel:
    """Its weight and radius, which mean something only beside other kernels."""
    weight = min(max(kernel.weight * random.lognormvariate(0, 2 * step), 0.25), 1.0)
    radius = min(max(kernel.radius * random.lognormvariate(0, step), 0.5), 1.0)
    return kernel.model_copy(update={"weight": round(weight, 2), "radius": round(radius, 2)})


def drift(rule: Rule) -> Rule:
    """Of several kernels, one takes the step, and each other one with even odds."""
    step, ring_step = random.choice(_STEPS)
    kernels, chosen = list(rule.kernels), random.randrange(len(rule.kernels))
    for i, kernel in enumerate(kernels):
        if i == chosen or random.random() < 0.5:
            kernels[i] = _stepped(_reshaped(kernel, step) if len(kernels) > 1 else kernel, step, ring_step)
    return rule.model_copy(update={"kernels": tuple(kernels)})


def widened(rule: Rule, factor: float) -> Rule:
    """With every σ times `factor`."""
    kernels = tuple(k.model_copy(update={"sigma": _sigma(k.sigma * factor)}) for k in rule.kernels)
    return rule.model_copy(update={"kernels": kernels})


def recount(rule: Rule, most: int) -> tuple[Rule, float]:
    """Add or remove the inner or outer ring of a classic rule. Also gives how much to scale the body."""
    (kernel,) = rule.kernels
    rings = list(kernel.rings)
    if len(rings) < most and (len(rings) == 1 or random.random() < 0.6):
        rings = [*rings, random.uniform(0, 0.5)] if random.random() < 0.6 else [random.random(), *rings]
    elif len(rings) > 1:
        del rings[random.choice((0, -1))]
    R = RADII[min(len(rings), len(RADII)) - 1]
    kernels = (kernel.model_copy(update={"rings": _rounded(rings)}),)
    ring_width = R / len(rings) / (rule.R / len(kernel.rings))
    return rule.model_copy(update={"R": float(R), "kernels": kernels}), min(ring_width, 3)
