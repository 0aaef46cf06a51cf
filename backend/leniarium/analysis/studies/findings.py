"""All that a report needs of one finished run, in a few hundred kilobytes. It outlives the run."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray
from pydantic import SkipValidation

from leniarium.analysis.projection import lay_out
from leniarium.analysis.studies.survey import Count, Surveyor, Trail
from leniarium.errors import InputError
from leniarium.lenia.pattern import Cells, place, to_cells
from leniarium.lenia.rendering import render_still
from leniarium.observe.measurements import Category
from leniarium.search.aml import Search
from leniarium.search.individual import Individual, Record
from leniarium.search.morphology import morphology_of
from leniarium.search.report import Placement

CLASSES: tuple[Category, ...] = get_args(Category)
MASS_BINS = 40  # as in §5.4 of the thesis
GALLERY, CROWD, RECONSTRUCTIONS, PIXELS = 8, 8, 4, 128

Column = SkipValidation[NDArray[Any]]
Picture = SkipValidation[NDArray[np.uint8]]
"""The bytes of a WebP file."""


class Findings(Record):
    trail: Trail
    cells: int | None
    """Those that are filled. None for a method that has none."""

    # A row for each elite of the final archive, oldest first.
    keys: Column
    fitness: Column
    classes: Column
    """Positions in `CLASSES`."""
    mass: Column
    morphology: Column
    lasting: Column
    first: Column
    quality: Column
    places: Column
    """(elites, 2): the descriptors' two principal components."""

    vacancies: Column
    """(empty cells, 2), in the same plane."""
    gallery: tuple[Picture, ...]
    crowd: tuple[Picture, ...]
    """From the fullest bin of the histogram of mass."""
    reconstructions: tuple[Picture, ...]
    """In pairs: what the descriptor sees, and what it recalls."""

    @property
    def living(self) -> NDArray[np.bool_]:
        return np.asarray(self.classes != CLASSES.index("dead"))


def oldest_first(elites: Mapping[int, Individual]) -> list[Individual]:
    return [elites[key] for key in sorted(elites)]


def conclude(surveyor: Surveyor, search: Search, seconds: float) -> Findings:
    """Take the last snapshot, and gather the rest."""
    elites = oldest_first(search.archive.elites)
    placements = [search.archive.placements[one.key] for one in elites]
    surveyor.note(elites)
    count = surveyor.snap(elites, search.progress, seconds, last=True)
    cells = {at.cell for at in placements if at.cell is not None}
    places, vacancies = _flatten(placements, cells, search.archive.centroids)
    shown = _choose(elites, count)
    return Findings(
        trail=surveyor.trail,
        cells=len(cells) if search.archive.cells else None,
        keys=np.array([one.key for one in elites], np.int64),
        fitness=np.array([one.fitness for one in elites], np.float64),
        classes=np.array([CLASSES.index(one.category) for one in elites], np.int8),
        mass=np.array([one.statistics.mass for one in elites], np.float64),
        morphology=morphology_of(elites),
        lasting=count.lasting,
        first=count.first,
        quality=count.quality,
        places=places,
        vacancies=vacancies,
        gallery=tuple(map(_portrait, shown)),
        crowd=tuple(map(_portrait, _crowd(elites))),
        reconstructions=_reconstruct(search, shown),
    )


def _flatten(
    placements: Sequence[Placement], filled: set[int], centroids: NDArray[np.float32]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    nothing = np.empty((0, 2), np.float32)
    if not placements:
        return nothing, nothing
    descriptors = np.array([at.descriptor for at in placements], np.float32)
    layout = lay_out(np.arange(len(placements)), descriptors, 0, None)
    places = layout.points.astype(np.float32)
    if centroids.shape[1:] != layout.mean.shape:
        return places, nothing
    empty = np.delete(centroids, sorted(filled), axis=0)
    return places, ((empty - layout.mean) @ layout.axes).astype(np.float32)


def _spread(individuals: Sequence[Individual], most: int) -> list[Individual]:
    """At even ranks from the lightest to the heaviest, so that nobody picks the prettiest."""
    ranked, most = sorted(individuals, key=lambda one: one.statistics.mass), min(most, len(individuals))
    return [ranked[(2 * i + 1) * len(ranked) // (2 * most)] for i in range(most)]


def _choose(elites: Sequence[Individual], count: Count) -> list[Individual]:
    """Forms, and then others that live."""
    forms = _spread([one for one, first in zip(elites, count.first, strict=True) if first], GALLERY)
    others = [
        one for one, first in zip(elites, count.first, strict=True) if not first and one.category != "dead"
    ]
    return forms + _spread(others, GALLERY - len(forms))


def _crowd(elites: Sequence[Individual]) -> list[Individual]:
    masses = np.array([one.statistics.mass for one in elites])
    bins = (masses / (masses.max(initial=0) or 1) * MASS_BINS).astype(np.int64).clip(max=MASS_BINS - 1)
    fullest = np.bincount(bins, minlength=1).argmax()
    return _spread([one for one, at in zip(elites, bins, strict=True) if at == fullest], CROWD)


def _portrait(individual: Individual) -> NDArray[np.uint8]:
    """A body has a margin, and a texture that fills its world has none."""
    extent = max(1, *individual.body.shape[1:])
    return _encode(place(to_cells(individual.body), max(extent, min(int(1.2 * extent), individual.size))))


def _reconstruct(search: Search, shown: Sequence[Individual]) -> tuple[NDArray[np.uint8], ...]:
    pictures: list[NDArray[np.uint8]] = []
    for individual in _spread(shown, RECONSTRUCTIONS):
        try:
            pair = search.reconstruct(individual)
        except InputError:  # this descriptor has no decoder, or cannot read this individual
            continue
        pictures += (_encode(plane[None].clip(0, 1)) for plane in pair)
    return tuple(pictures)


def _encode(cells: Cells) -> NDArray[np.uint8]:
    return np.frombuffer(render_still(cells, PIXELS), np.uint8)
