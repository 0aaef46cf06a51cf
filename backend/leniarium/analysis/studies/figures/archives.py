"""What the final archives hold: the thesis's figures 5.1 to 5.3 and 5.8 to 5.14."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from leniarium.analysis.studies.figures.canvas import Theme, name_rows, numbers, panels, vacant, wrapped
from leniarium.analysis.studies.findings import MASS_BINS, Findings
from leniarium.analysis.studies.report import StudyReport


def classes(report: StudyReport, theme: Theme) -> Figure:
    figure, (axes,) = panels(1, 1.0 + 0.45 * len(report.methods))
    left = np.zeros(len(report.methods))
    for name, hue in theme.classes.items():
        estimates = report.analyses[name.replace("-", "_")].estimates.values()
        shares = np.array([one.mean or 0 for one in estimates])
        bars = axes.barh(range(len(shares)), shares, 0.7, left, color=hue, edgecolor=theme.paper, label=name)
        labels = [f"{share:.1%}" if share > 0.06 else "" for share in shares]
        axes.bar_label(bars, labels, label_type="center", color=theme.paper)
        left += shares
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(numbers(share=True))
    name_rows(axes, report)
    figure.legend(loc="outside lower center", ncols=3)
    return figure


def fitness(report: StudyReport, theme: Theme) -> Figure:
    return _histograms(report, theme, "Fitness", lambda run: run.fitness[run.living])


def mass(report: StudyReport, theme: Theme) -> Figure:
    return _histograms(report, theme, "Mass", lambda run: run.mass)


def _histograms(
    report: StudyReport, theme: Theme, label: str, column: Callable[[Findings], NDArray[Any]]
) -> Figure:
    """Each has a scale of its own, since an animal weighs a hundredth of a texture."""
    figure, grid = panels(len(report.methods), 2.6)
    for position, (axes, (method, runs)) in enumerate(zip(grid, report.runs.items(), strict=True)):
        values = np.concatenate([np.empty(0), *map(column, runs.values())])
        axes.set_title(wrapped(method))
        if not len(values):
            vacant(axes, theme)
            axes.set(xticks=[], yticks=[])
            continue
        least = min(values.min(), 0)
        counts, edges = np.histogram(values, MASS_BINS, (least, max(values.max(), least + 1e-6)))
        axes.stairs(counts / len(runs), edges, fill=True, color=theme.hue(position))
        axes.set(xlabel=label, ylabel="Elites a run")
        axes.xaxis.set_major_locator(MaxNLocator(4))
        axes.grid(axis="y")
    return figure
