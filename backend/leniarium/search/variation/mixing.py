"""Crossover and one-sided flips, which §6.1.3 of the thesis proposes."""

import random

import numpy as np
from deap import tools
from pydantic import Field

from leniarium.lenia.pattern import Grid, place, to_cells, to_grid
from leniarium.lenia.resampling import trim
from leniarium.lenia.rule import Rule
from leniarium.search.genome import Genome
from leniarium.search.part import Part


class Mixing(Part):
    """What a variation does to a parent before it mutates it."""

    fresh: float = Field(0, ge=0, le=1, description="The share of each generation that is sampled anew.")
    crossover: float = Field(
        0, ge=0, le=1, description="The chance of crossing the rule, or else the start grid, with a mate's."
    )
    flips: float = Field(
        0, ge=0, le=1, description="The chance of mirroring one side of the start grid onto the other."
    )

    def mixed(self, child: Genome, mate: Genome) -> Genome:
        if self.crossover and random.random() < self.crossover and mate.parents != child.parents:
            child = _crossed(child, mate)._replace(origin="crossover", parents=child.parents + mate.parents)
        if self.flips and random.random() < self.flips:
            child = _flipped(child)._replace(origin="flip")
        return child


def _crossed(child: Genome, mate: Genome) -> Genome:
    """Few children live when both the rule and the start grid are crossed."""
    if random.random() < 0.5 or len(child.start) != len(mate.start):
        return child._replace(rule=cross_rules(child.rule, mate.rule))
    if child.cppn and mate.cppn:
        return child.drawn_by(child.cppn.crossed(mate.cppn))
    return child._replace(start=cross_grids(child.start, mate.start), cppn=None)


def _flipped(child: Genome) -> Genome:
    if child.cppn:
        return child.drawn_by(child.cppn.model_copy(update={"mirrored": not child.cppn.mirrored}))
    return child._replace(start=flip(child.start))


def cross_rules(rule: Rule, mate: Rule) -> Rule:
    """Uniform crossover of the genes that both have: each kernel's growth (μ with σ) and ring heights."""
    kernels = list(rule.kernels)
    for at, pair in enumerate(zip(rule.kernels, mate.kernels, strict=False)):
        ((mu, sigma), *rings), _ = tools.cxUniform(*([(k.mu, k.sigma), *k.rings] for k in pair), 0.5)
        changes = {"mu": mu, "sigma": sigma, "rings": tuple(rings) if any(rings) else pair[0].rings}
        kernels[at] = pair[0].model_copy(update=changes)
    return rule.model_copy(update={"kernels": tuple(kernels)})


def cross_grids(grid: Grid, mate: Grid) -> Grid:
    """One-point crossover of two centred grids, cut across or down."""
    side, axis = max(2, *grid.shape[1:], *mate.shape[1:]), random.choice((1, 2))
    lines = (list(np.moveaxis(place(to_cells(one), side), axis, 0)) for one in (grid, mate))
    return to_grid(trim(np.stack(random.choice(tools.cxOnePoint(*lines)), axis)))


def flip(grid: Grid) -> Grid:
    """One of its four halves, and that half's mirror image in place of the rest."""
    turns = random.randrange(4)
    turned = np.rot90(grid, turns, (1, 2)).copy()
    half = turned.shape[2] // 2
    turned[:, :, ::-1][:, :, :half] = turned[:, :, :half]
    return np.ascontiguousarray(np.rot90(turned, -turns, (1, 2)))
