"""The objectives of Lehman and Stanley's four set-ups (2011, §4), and the fronts that they make."""

from types import SimpleNamespace
from typing import Literal, NamedTuple

import numpy as np
from deap import tools
from numpy.typing import NDArray

from leniarium.lenia.rule import Rule
from leniarium.limits import MAX_KERNELS
from leniarium.search.archives.neighbours import neighbours_of
from leniarium.search.descriptors.model import Points

SetUp = Literal["fitness-only", "novelty-only", "novelty-global", "novelty-local"]


class Traits(NamedTuple):
    """What the objectives need of some individuals, a row each."""

    points: Points
    fitness: NDArray[np.float64]
    structure: NDArray[np.int64]


def structure_of(rule: Rule) -> int:
    """One number for each pair of a count of rings and a count of kernels."""
    return sum(len(kernel.rings) for kernel in rule.kernels) * MAX_KERNELS + len(rule.kernels) - 1


def objectives_of(set_up: SetUp, traits: Traits, count: int, neighbours: int) -> NDArray[np.float64]:
    """(count, 2 or 3), all to be maximised, with genotypic diversity last.

    The first `count` rows of `traits` are the population, and the rest the archive of past individuals.
    """
    fitness, structure = traits.fitness[:count], traits.structure[:count]
    _, groups, sizes = np.unique(structure, return_inverse=True, return_counts=True)
    diversity = 1 / sizes[groups]
    if set_up == "fitness-only":
        return np.column_stack([fitness, diversity])
    distances, rows = neighbours_of(traits.points, count, neighbours)
    novelty = np.square(distances).sum(axis=1) / max(distances.shape[1], 1)
    if set_up == "novelty-only":
        return np.column_stack([novelty, diversity])
    if set_up == "novelty-global":
        return np.column_stack([novelty, fitness, diversity])
    beaten = (traits.fitness[rows] < fitness[:, None]).sum(axis=1)
    alike = (traits.structure[rows] == structure[:, None]).sum(axis=1)
    return np.column_stack([novelty, beaten, 1 / (1 + alike)])


def ranks_of(objectives: NDArray[np.float64]) -> NDArray[np.int64]:
    """Each row's front, where 0 is dominated by none. DEAP's usual sort is quadratic, and this one is not."""
    rivals = [
        SimpleNamespace(row=row, fitness=SimpleNamespace(wvalues=tuple(values)))
        for row, values in enumerate(objectives.tolist())
    ]
    ranks = np.empty(len(rivals), np.int64)
    for rank, front in enumerate(tools.sortLogNondominated(rivals, len(rivals))):
        ranks[[rival.row for rival in front]] = rank
    return ranks
