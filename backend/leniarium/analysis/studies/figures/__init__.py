"""A report's figures. matplotlib is imported only to draw one."""

from typing import Literal, NamedTuple

from leniarium.analysis.studies.report import StudyReport


class Chart(NamedTuple):
    group: Literal["comparison", "curves", "niches", "archives", "patterns"]
    title: str
    caption: str


_SPREAD = "A dot is a run, and a diamond the mean, with its 95% interval."
_CURVES = "The mean over the seeds at each snapshot, with its 95% interval."
_TYPICAL = "Each method is shown by its run with the median number of forms."

FIGURES = {
    "measures.svg": Chart("comparison", "What each method found", _SPREAD),
    "curves.svg": Chart("curves", "Over evaluations", f"{_CURVES} Evaluations include the warm-up."),
    "curves-time.svg": Chart("curves", "Over time", _CURVES),
    "niche-measures.svg": Chart("niches", "Best score, niche sparsity and niche exploitation", _SPREAD),
    "capacity.svg": Chart(
        "niches",
        "Niche capacity",
        "The best that any run ended with in each niche, seen along each dimension.",
    ),
    "morphology.svg": Chart("niches", "The living elites in the common space", _TYPICAL),
    "classes.svg": Chart("archives", "Class shares", "The automatic classes of the final archive, as means."),
    "fitness.svg": Chart(
        "archives", "Fitness", "Each method's own fitness, without the dead. Bars are means over the seeds."
    ),
    "mass.svg": Chart(
        "archives", "Activation mass", "The final world's mean cell. Bars are means over the seeds."
    ),
    "maps.svg": Chart(
        "archives",
        "Archive maps",
        f"Each archive's own descriptors, on their two principal axes. Grey dots are empty cells. {_TYPICAL}",
    ),
    "gallery.svg": Chart(
        "patterns", "Gallery", f"Forms at even ranks of mass, and then other living elites. {_TYPICAL}"
    ),
    "crowd.svg": Chart(
        "patterns", "The commonest mass", f"Elites from the fullest of 40 bins of mass. {_TYPICAL}"
    ),
    "reconstructions.svg": Chart(
        "patterns",
        "Reconstructions",
        f"In pairs: the world or fingerprint that the descriptor reads, and what it draws back. {_TYPICAL}",
    ),
}


def figures_of(report: StudyReport) -> list[str]:
    """The names of those that have something to show."""
    typical = [run[1] for method in report.methods if (run := report.typical(method))]
    decoded = any(findings.reconstructions for findings in typical)
    return [name for name in FIGURES if typical and (decoded or name != "reconstructions.svg")]


def draw_figure(report: StudyReport, name: str, dark: bool = False) -> bytes:
    """An SVG file."""
    from leniarium.analysis.studies.figures import archives, comparisons, patterns, spaces
    from leniarium.analysis.studies.figures.canvas import DARK, LIGHT, render

    painters = {
        "measures.svg": comparisons.common_measures,
        "curves.svg": comparisons.over_evaluations,
        "curves-time.svg": comparisons.over_time,
        "niche-measures.svg": comparisons.niche_measures,
        "capacity.svg": spaces.capacity,
        "morphology.svg": spaces.morphology,
        "classes.svg": archives.classes,
        "fitness.svg": archives.fitness,
        "mass.svg": archives.mass,
        "maps.svg": spaces.maps,
        "gallery.svg": patterns.gallery,
        "crowd.svg": patterns.crowd,
        "reconstructions.svg": patterns.reconstructions,
    }
    return render(painters[name], report, DARK if dark else LIGHT, FIGURES[name].title)
