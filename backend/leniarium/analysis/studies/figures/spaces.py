"""Where elites lie: in their own archive (the thesis's figure 5.5), and among the common niches (Lehman and
Stanley's figures 4 and 6)."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import FuncNorm, Normalize
from matplotlib.figure import Figure
from numpy.typing import NDArray

from leniarium.analysis.studies.figures.canvas import UNCLIPPED, Theme, numbers, panels, vacant, wrapped
from leniarium.analysis.studies.findings import Findings
from leniarium.analysis.studies.measures import scores_of
from leniarium.analysis.studies.niches import SHAPE
from leniarium.analysis.studies.report import StudyReport
from leniarium.search.morphology import MORPHOLOGY, SPAN


def capacity(report: StudyReport, theme: Theme) -> Figure:
    figure, grid = panels(3, 3.3)
    scale, cube = _scale(report), report.capacity.clip(min=0).reshape(SHAPE)
    edges = np.linspace(0, SPAN, SHAPE[0] + 1)
    for axes, (across, up) in zip(grid, combinations(range(3), 2), strict=True):
        seen = np.fmax.reduce(cube, axis=3 - across - up)
        axes.pcolormesh(edges, edges, seen.T, cmap=theme.ramp, norm=scale, edgecolors=theme.paper, lw=0.5)
        _frame(axes, across, up)
    _key(figure, grid, report, theme, scale)
    return figure


def morphology(report: StudyReport, theme: Theme) -> Figure:
    figure, grid = panels(len(report.methods), 3.0)
    scale = _scale(report)
    for axes, run in _typical(report, theme, grid):
        scores = scores_of(run, report.own_fitness).clip(min=0)
        _dots(axes, run.morphology[run.living], scores, cmap=theme.ramp, norm=scale, **UNCLIPPED)
        _frame(axes, 0, 1)
    _key(figure, grid, report, theme, scale)
    return figure


def maps(report: StudyReport, theme: Theme) -> Figure:
    figure, grid = panels(len(report.methods), 3.6)
    for axes, run in _typical(report, theme, grid):
        empty, dead = run.vacancies.T, run.places[~run.living].T
        axes.scatter(empty[0], empty[1], s=4, color=theme.faint, alpha=0.35, lw=0, rasterized=True)
        axes.scatter(dead[0], dead[1], s=10, marker="x", color=theme.faint, lw=0.6, rasterized=True)
        axes.set(xticks=[], yticks=[])
        axes.spines[:].set_visible(True)
        if run.living.any():
            dots = _dots(axes, run.places[run.living], run.fitness[run.living], cmap=theme.ramp)
            bar = figure.colorbar(dots, location="bottom", pad=0.02)
            bar.set_label("Fitness" + ("" if run.living.all() else " (× is dead)"))
    return figure


def _typical(report: StudyReport, theme: Theme, grid: list[Axes]) -> Iterator[tuple[Axes, Findings]]:
    """Titles every panel, and gives those that have elites to draw."""
    for axes, method in zip(grid, report.methods, strict=True):
        typical = report.typical(method)
        axes.set_title(wrapped(f"{method}, seed\xa0{typical[0]}" if typical else method, 26))
        if typical and len(typical[1].keys):
            yield axes, typical[1]
        else:
            vacant(axes, theme)
            axes.set(xticks=[], yticks=[])


def _dots(axes: Axes, points: NDArray[Any], scores: NDArray[Any], **look: Any) -> ScalarMappable:
    """The best are drawn last. Thousands of dots go into the SVG as one picture."""
    order, size = np.argsort(scores), np.clip(4000 / max(len(scores), 1), 5, 22)
    x, y = points[order, :2].T
    return axes.scatter(x, y, size, scores[order], lw=0, rasterized=True, **look)


def _frame(axes: Axes, across: int, up: int) -> None:
    ticks = range(int(SPAN) + 1)
    axes.set(xlim=(0, SPAN), ylim=(0, SPAN), xticks=ticks, yticks=ticks)
    axes.set(xlabel=MORPHOLOGY[across].capitalize(), ylabel=MORPHOLOGY[up].capitalize())


def _scale(report: StudyReport) -> Normalize:
    """Logarithmic as in the paper, and defined at 0."""
    return FuncNorm((np.log1p, np.expm1), 0, float(np.fmax.reduce(report.capacity, initial=0)) or 1)


def _key(figure: Figure, grid: list[Axes], report: StudyReport, theme: Theme, scale: Normalize) -> None:
    top = scale.vmax or 1
    ticks = [float(f"{tick:.2g}") for tick in np.expm1(np.linspace(0, 0.97, 5) * np.log1p(top))]
    label = "Fitness" if report.own_fitness else "Quality, in R per 100 T"
    figure.colorbar(
        ScalarMappable(scale, theme.ramp), ax=grid, ticks=ticks, format=numbers(), label=label, shrink=0.8
    )
