"""An animal under another rule, and the region of μ and σ in which it survives."""

import math
from dataclasses import dataclass

import numpy as np

from leniarium.analysis.work import check_work, roomy_size
from leniarium.errors import InputError
from leniarium.lenia.kernels import check_rule
from leniarium.lenia.pattern import Cells, Pattern
from leniarium.lenia.resampling import turned
from leniarium.lenia.rule import Kernel, Rule
from leniarium.lenia.simulation import simulate
from leniarium.limits import MAX_WORLD
from leniarium.observe.measurements import Category
from leniarium.observe.statistics import classify

MU_RATIO = 1.5
SIGMA_RATIO = 2.5


@dataclass(frozen=True)
class Survival:
    mu: list[float]
    sigma: list[float]
    outcomes: list[list[Category]]
    """[sigma][mu]."""


def under_rule(pattern: Pattern, rule: Rule) -> Pattern:
    """Its cells are scaled with R, so that it stays the same animal."""
    check_rule(rule)
    if rule.channels != pattern.rule.channels:
        raise InputError(
            f"the rule has {rule.channels} channel(s), and the individual has {pattern.rule.channels}"
        )
    if rule.R == pattern.rule.R:
        return Pattern(rule, pattern.cells)
    across = math.ceil((max(pattern.cells.shape[1:]) + 2) * rule.R / pattern.rule.R)
    if across > MAX_WORLD:
        raise InputError(f"at R {rule.R:g} it would be {across:,} cells across, and the limit is {MAX_WORLD}")
    return Pattern(rule, turned(pattern, 0, rule.R).cells)


def outcome_of(world: Cells, rule: Rule) -> Category:
    """The class of one world, without the step before it."""
    return classify(world, world, rule.R)


def survival_map(pattern: Pattern, kernel: int, resolution: int, steps: int) -> Survival:
    """The class after `steps`, on a grid of even ratios around that kernel's own μ and σ."""
    rule, size = pattern.rule, roomy_size(pattern)
    if kernel >= len(rule.kernels):
        raise InputError(
            f"there is no kernel {kernel}; this rule's are numbered 0 to {len(rule.kernels) - 1}"
        )
    check_work(rule, size, resolution**2 * steps)
    own, powers = rule.kernels[kernel], np.linspace(-1, 1, resolution)
    mus = np.clip(own.mu * MU_RATIO**powers, -10, 10).tolist()
    sigmas = np.clip(own.sigma * SIGMA_RATIO**powers, 1e-6, 10).tolist()
    outcomes = []
    for sigma in sigmas:
        kernels = (own.model_copy(update={"mu": mu, "sigma": sigma}) for mu in mus)
        patterns = [Pattern(_with_kernel(rule, kernel, one), pattern.cells) for one in kernels]
        outcomes.append([outcome_of(world, rule) for world in simulate(patterns, steps, size)])
    return Survival(mus, sigmas, outcomes)


def _with_kernel(rule: Rule, index: int, kernel: Kernel) -> Rule:
    return rule.model_copy(update={"kernels": (*rule.kernels[:index], kernel, *rule.kernels[index + 1 :])})
