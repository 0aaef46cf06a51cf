"""Rows of pictures, one for each method: the thesis's figures 5.9 to 5.20."""

import io
from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

from leniarium.analysis.studies.figures.canvas import Theme, panels, vacant, wrapped
from leniarium.analysis.studies.findings import GALLERY, PIXELS, Findings
from leniarium.analysis.studies.report import StudyReport

_GAP = 8  # pixels


def gallery(report: StudyReport, theme: Theme) -> Figure:
    return _rows(report, theme, lambda run: run.gallery)


def crowd(report: StudyReport, theme: Theme) -> Figure:
    return _rows(report, theme, lambda run: run.crowd)


def reconstructions(report: StudyReport, theme: Theme) -> Figure:
    return _rows(report, theme, lambda run: run.reconstructions, together=2)


def _rows(
    report: StudyReport,
    theme: Theme,
    pictures: Callable[[Findings], Sequence[NDArray[np.uint8]]],
    together: int = 1,
) -> Figure:
    """Pictures touch in groups of `together`."""
    figure, grid = panels(len(report.methods), 1.38, most=1)
    for axes, method in zip(grid, report.methods, strict=True):
        typical = report.typical(method)
        shown = pictures(typical[1]) if typical else ()
        strip = Image.new("RGB", (GALLERY * (PIXELS + _GAP), PIXELS), theme.paper)
        for at, picture in enumerate(shown):
            left = at * PIXELS + at // together * together * _GAP
            strip.paste(Image.open(io.BytesIO(picture.tobytes())), (left, 0))
        axes.imshow(np.asarray(strip), interpolation="none")
        label = wrapped(method, 20) + (f"\nseed {typical[0]}" if typical else "")
        axes.set_ylabel(label, rotation=0, ha="right", va="center", labelpad=10, color=theme.ink)
        axes.set(xticks=[], yticks=[], frame_on=False)
        if not shown:
            vacant(axes, theme)
    return figure
