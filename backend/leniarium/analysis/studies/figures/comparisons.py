"""Figures that set the methods side by side: final measures, and curves."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullFormatter

from leniarium.analysis.studies.figures.canvas import (
    MARKERS,
    UNCLIPPED,
    Theme,
    name_rows,
    numbers,
    panels,
    vacant,
)
from leniarium.analysis.studies.measures import MEASURES
from leniarium.analysis.studies.report import StudyReport
from leniarium.analysis.studies.statistics import estimate

_CURVES = ("forms", "coverage", "qd_score")
_LEGEND_WIDTH = 125  # characters
_WIDE_RANGE = 10  # the ratio of two methods' last points beyond which the axis is logarithmic


def common_measures(report: StudyReport, theme: Theme) -> Figure:
    return _strips(report, theme, ("forms", "moving", "animal", "coverage", "qd_score", "cells"))


def niche_measures(report: StudyReport, theme: Theme) -> Figure:
    return _strips(report, theme, ("best", "sparsity", "exploitation"))


def over_evaluations(report: StudyReport, theme: Theme) -> Figure:
    return _curves(report, theme, "evaluations")


def over_time(report: StudyReport, theme: Theme) -> Figure:
    return _curves(report, theme, "seconds")


def _strips(report: StudyReport, theme: Theme, keys: Sequence[str]) -> Figure:
    figure, grid = panels(len(keys), 0.9 + 0.42 * len(report.methods), most=3, sharey=True)
    for axes, key in zip(grid, keys, strict=True):
        analysis, samples = report.analyses[key], report.samples(key)
        measure = analysis.measure
        for row, (method, values) in enumerate(samples.items()):
            hue, mean = theme.hue(row), analysis.estimates[method]
            offsets = np.linspace(-0.3, -0.1, len(values))  # so that equal values do not hide each other
            axes.plot(values, row + offsets, "o", color=hue, alpha=0.6, ms=4, mew=0, **UNCLIPPED)
            if mean.low is not None and mean.high is not None:
                axes.plot([mean.low, mean.high], [row + 0.15] * 2, color=hue, lw=1.6)
            if mean.mean is not None:
                axes.plot(mean.mean, row + 0.15, "D", color=hue, ms=6.5, mec=theme.paper, **UNCLIPPED)
        pooled = [value for values in samples.values() for value in values]
        if not pooled:
            vacant(axes, theme, "Does not apply")
        low, high = axes.get_xlim() if any(pooled) else (0, 1)
        axes.set_xlim(
            max(low, 0) if min(pooled, default=0) >= 0 else low, min(high, 1) if measure.share else high
        )
        axes.set_title(measure.title + (" (lower is better)" if measure.better == "lower" else ""))
        axes.xaxis.set_major_locator(MaxNLocator(4, integer=all(isinstance(one, int) for one in pooled)))
        axes.xaxis.set_major_formatter(numbers(measure.share))
        axes.grid(axis="x")
        name_rows(axes, report)
    return figure


def _curves(report: StudyReport, theme: Theme, along: str) -> Figure:
    curves = {method: curve for method in report.methods if (curve := report.curve(method))}
    columns = max(1, _LEGEND_WIDTH // (8 + max(map(len, curves))))
    figure, grid = panels(len(_CURVES), 3.3, extra=0.25 * math.ceil(len(curves) / columns))
    steps = {
        method: [float(np.mean([getattr(one, along) for one in mark])) for mark in curve]
        for method, curve in curves.items()
    }
    ends = [xs[-1] for xs in steps.values()]
    logarithmic = 0 < _WIDE_RANGE * min(ends) < max(ends)
    for axes, key in zip(grid, _CURVES, strict=True):
        lines = []
        for method, curve in curves.items():
            values = [[getattr(one, key) for one in mark] for mark in curve]
            lines.append(_curve(axes, theme, report.methods.index(method), steps[method], values))
        if logarithmic:
            axes.set_xscale("log")
            axes.xaxis.set_minor_formatter(NullFormatter())
        else:
            axes.set_xlim(left=0)
            axes.xaxis.set_major_locator(MaxNLocator(4))
        found = any(getattr(one, key) for curve in curves.values() for mark in curve for one in mark)
        axes.set(title=MEASURES[key].title, xlabel=MEASURES[along].title, ylim=(0, None if found else 1))
        axes.xaxis.set_major_formatter(numbers())
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=key == "forms"))
        axes.yaxis.set_major_formatter(numbers(MEASURES[key].share))
        axes.grid(axis="y")
    figure.legend(lines, list(curves), loc="outside lower center", ncols=columns)
    return figure


def _curve(axes: Axes, theme: Theme, position: int, xs: list[float], values: list[list[float]]) -> Line2D:
    """Markers tell methods apart without their colours."""
    hue, means = theme.hue(position), [estimate(mark, (0, np.inf)) for mark in values]
    middle, low, high = np.array([(one.mean, one.low, one.high) for one in means], float).T
    axes.fill_between(xs, low, high, color=hue, alpha=0.16, lw=0)
    marker = MARKERS[position % len(MARKERS)]
    return axes.plot(xs, middle, color=hue, lw=1.7, marker=marker, ms=4, **UNCLIPPED)[0]
