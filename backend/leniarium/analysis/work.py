"""Bounds on how much one request may simulate."""

from leniarium.errors import InputError
from leniarium.lenia.pattern import Pattern
from leniarium.lenia.rule import Rule
from leniarium.limits import MAX_REQUEST_WORK, MAX_WORLD

VERIFICATION_STEPS = 1000


def step_work(rule: Rule, size: int) -> int:
    return size * size * max(len(rule.kernels), rule.channels)


def check_work(rule: Rule, size: int, steps: int) -> None:
    most = MAX_REQUEST_WORK // step_work(rule, size)
    if steps > most:
        raise InputError(
            f"that takes {steps:,} steps, and the limit for this rule in a world of size {size} is {most:,}"
        )


def roomy_size(pattern: Pattern) -> int:
    """The smallest power of two in which the pattern does not feel itself round the torus."""
    needed = max(pattern.cells.shape[1:]) + 2.5 * pattern.rule.reach
    return min(MAX_WORLD, max(64, 1 << int(needed).bit_length()))
