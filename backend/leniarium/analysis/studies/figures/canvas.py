"""The look that all figures share, in the pages' two themes, and their way to SVG."""

import io
import math
import textwrap
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Colormap, ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from leniarium.analysis.studies.report import StudyReport

WIDTH = 11.0  # inches
MARKERS = "os^Dv<>P"
UNCLIPPED: dict[str, Any] = {"clip_on": False, "in_layout": False}
"""So that a dot on an axis is drawn whole."""

_drawing = threading.Lock()  # matplotlib's settings are global


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str
    faint: str
    line: str
    hues: tuple[str, ...]
    classes: dict[str, str]
    ramp: Colormap
    """Its far end stands out most from the paper, and its near end can still be seen."""

    def hue(self, position: int) -> str:
        return self.hues[position % len(self.hues)]


LIGHT = Theme(
    paper="#fcf9f2",
    ink="#1f2522",
    faint="#5d6057",
    line="#d9d0bc",
    hues=("#1b7a68", "#b4561d", "#7451ad", "#2b6cb0", "#a8801a", "#b03a6b", "#6c7178"),
    classes={"animal": "#1b7a68", "non-animal": "#b4561d", "dead": "#6c7178"},
    ramp=ListedColormap(mpl.colormaps["viridis"](np.linspace(0.92, 0, 256))),
)
DARK = Theme(
    paper="#191d2b",
    ink="#ece7da",
    faint="#a6abb8",
    line="#2f3548",
    hues=("#5fcdb1", "#eda064", "#b9a0ee", "#7db7f0", "#e5d066", "#f08fb6", "#8d97a1"),
    classes={"animal": "#5fcdb1", "non-animal": "#eda064", "dead": "#8d97a1"},
    ramp=ListedColormap(mpl.colormaps["viridis"](np.linspace(0.25, 1, 256))),
)

Painter = Callable[[StudyReport, Theme], Figure]


def _style(theme: Theme) -> Any:
    return {
        "figure.facecolor": theme.paper,
        "figure.constrained_layout.use": True,
        "figure.constrained_layout.w_pad": 0.08,
        "figure.constrained_layout.h_pad": 0.08,
        "figure.labelsize": 10,
        "axes.facecolor": theme.paper,
        "axes.edgecolor": theme.line,
        "axes.labelcolor": theme.faint,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlelocation": "left",
        "axes.titlesize": 11,
        "axes.axisbelow": True,
        "grid.color": theme.line,
        "grid.linewidth": 0.6,
        "text.color": theme.ink,
        "text.parse_math": False,  # a method's name is text, whatever it holds
        "xtick.color": theme.line,
        "ytick.color": theme.line,
        "xtick.labelcolor": theme.faint,
        "ytick.labelcolor": theme.faint,
        "legend.frameon": False,
        "font.size": 10,
        "font.family": "sans-serif",
        "font.sans-serif": ["DejaVu Sans", "Helvetica Neue", "Arial"],
        "svg.fonttype": "none",  # text stays text, which can be searched and read aloud
        "svg.hashsalt": "leniarium",  # the same report gives the same file
    }


def render(paint: Painter, report: StudyReport, theme: Theme, title: str) -> bytes:
    file = io.BytesIO()
    with _drawing, mpl.rc_context(_style(theme)), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the viewer's fonts draw the text
        paint(report, theme).savefig(file, format="svg", dpi=144, metadata={"Date": None, "Title": title})
    return file.getvalue()


def panels(
    count: int, height: float, most: int = 4, extra: float = 0, **sharing: Any
) -> tuple[Figure, list[Axes]]:
    """`count` of them in even rows of at most `most`. `height` is a row's, and `extra` is added once."""
    rows = math.ceil(count / most)
    columns = math.ceil(count / rows)
    figure = Figure(figsize=(WIDTH, rows * height + extra))
    grid = list(figure.subplots(rows, columns, squeeze=False, **sharing).ravel())
    for unused in grid[count:]:
        unused.remove()
    return figure, grid[:count]


def wrapped(name: str, width: int = 22) -> str:
    return textwrap.fill(name, width)


def numbers(share: bool = False) -> FuncFormatter:
    return FuncFormatter(lambda value, _: f"{100 * value:g}%" if share else f"{value:,.10g}")


def vacant(axes: Axes, theme: Theme, words: str = "Nothing to show") -> None:
    axes.text(0.5, 0.5, words, color=theme.faint, ha="center", va="center", transform=axes.transAxes)


def name_rows(axes: Axes, report: StudyReport) -> None:
    """A row for each method, from the top."""
    axes.set_yticks(range(len(report.methods)), [wrapped(method, 36) for method in report.methods])
    axes.set_ylim(len(report.methods) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0, pad=9)
