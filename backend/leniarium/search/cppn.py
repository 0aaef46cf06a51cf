"""Compositional pattern-producing networks, which draw start grids as in Reinke et al. (2020)."""

import random
from collections.abc import Callable
from typing import Annotated, Literal, Self

import numpy as np
from deap import tools
from pydantic import BaseModel, ConfigDict, Field, model_validator

from leniarium.lenia.pattern import Cells, Grid, to_grid
from leniarium.limits import MAX_WORLD
from leniarium.search.shapes import oval

Activation = Literal["gaussian", "sigmoid", "sine"]

_ACTIVATIONS: dict[Activation, Callable[[Cells], Cells]] = {
    "gaussian": lambda total: 2 * np.exp(-np.minimum(total**2, 30)) - 1,
    "sigmoid": np.tanh,
    "sine": np.sin,
}
_INPUTS = 4  # a bias, x, y, and the distance from the middle
_EDGE = 2  # x and y run from -2 to 2
_FIRST_NODES, _MOST_NODES, _HEAVIEST = 5, 24, 8
_LINKED = 0.6  # the share of its possible links that a new node has
_ADD, _REMOVE, _REACTIVATE = 0.1, 0.05, 0.1  # the chances in one mutation


class Node(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    activation: Activation
    weights: tuple[Annotated[float, Field(ge=-_HEAVIEST, le=_HEAVIEST)], ...]
    """Of the inputs, and then of each earlier node. 0 is no link."""


class Cppn(BaseModel):
    """A function from a cell's position to its value. The last node is the output."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    nodes: tuple[Node, ...] = Field(min_length=1, max_length=_MOST_NODES)
    side: int = Field(ge=1, le=MAX_WORLD)
    """Of the grid that it draws, in cells."""
    peak: float = Field(1, ge=0, le=100)
    """The value of a cell where the output is highest, before it is clipped to 1."""
    patch: bool = False
    """Whether only the disc that fills the grid is drawn."""
    mirrored: bool = False
    """Whether the right side repeats the left."""

    @model_validator(mode="after")
    def _links_lead_forward(self) -> Self:
        if any(len(node.weights) != _INPUTS + i for i, node in enumerate(self.nodes)):
            raise ValueError("a CPPN's node needs a weight for each input and each earlier node")
        return self

    def draw(self, channels: int = 1) -> Grid:
        axis = (2 * np.arange(self.side, dtype=np.float32) + 1 - self.side) * (_EDGE / self.side)
        x, y = np.meshgrid(-np.abs(axis) if self.mirrored else axis, axis)
        planes = [np.ones_like(x), x, y, np.sqrt(x * x + y * y)]
        for node in self.nodes:
            links = (weight * plane for weight, plane in zip(node.weights, planes, strict=True) if weight)
            planes.append(_ACTIVATIONS[node.activation](sum(links, np.zeros_like(x))))
        cells = self.peak * (planes[-1] + 1) / 2 * (oval(self.side, self.side) if self.patch else 1)
        return to_grid(cells.clip(0, 1))[None].repeat(channels, axis=0)

    def mutated(self, power: float, rate: float) -> Self:
        """Each weight takes a step with chance `rate`. Now and then a node comes, goes or changes."""
        nodes = []
        for node in self.nodes:
            (weights,) = tools.mutGaussian(list(node.weights), 0, power, rate)
            nodes.append(_node(node.activation, weights))
        if random.random() < _REACTIVATE:
            at = random.randrange(len(nodes))
            nodes[at] = _node(random.choice(list(_ACTIVATIONS)), list(nodes[at].weights))
        if random.random() < _ADD and len(nodes) < _MOST_NODES:
            output = nodes.pop()  # linked weakly to the new node, so that the drawing changes little
            nodes.append(_random_node(len(nodes)))
            nodes.append(_node(output.activation, [*output.weights, random.gauss(0, power)]))
        elif random.random() < _REMOVE and len(nodes) > 1:
            nodes = _without(nodes, random.randrange(len(nodes) - 1))
        return self.model_copy(update={"nodes": tuple(nodes)})

    def crossed(self, mate: "Cppn") -> Self:
        """Its own nodes, with each weight that both have taken from either."""
        nodes = list(self.nodes)
        for at, (ours, theirs) in enumerate(zip(self.nodes, mate.nodes, strict=False)):
            weights, _ = tools.cxUniform(list(ours.weights), list(theirs.weights), 0.5)
            nodes[at] = _node(ours.activation, weights)
        return self.model_copy(update={"nodes": tuple(nodes)})

    def scaled(self, factor: float, world: int) -> Self:
        """It grows no wider than the `world`. One that draws the whole world keeps its size."""
        side = min(max(round(factor * self.side), 1), world)
        return self.model_copy(update={"side": side}) if self.patch else self


def random_nodes() -> tuple[Node, ...]:
    return tuple(_random_node(earlier) for earlier in range(_FIRST_NODES))


def _random_node(earlier: int) -> Node:
    weights = [random.gauss(0, 1) if random.random() < _LINKED else 0 for _ in range(_INPUTS + earlier)]
    return _node(random.choice(list(_ACTIVATIONS)), weights)


def _node(activation: Activation, weights: list[float]) -> Node:
    bounded = (round(min(max(weight, -_HEAVIEST), _HEAVIEST), 3) for weight in weights)
    return Node(activation=activation, weights=tuple(bounded))


def _without(nodes: list[Node], gone: int) -> list[Node]:
    link = _INPUTS + gone
    later = [
        _node(one.activation, [*one.weights[:link], *one.weights[link + 1 :]]) for one in nodes[gone + 1 :]
    ]
    return nodes[:gone] + later
