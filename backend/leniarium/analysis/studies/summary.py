"""A report in words and tables. The page, the terminal and report.md all show these."""

from collections import Counter

from leniarium.analysis.studies.measures import Measure
from leniarium.analysis.studies.niches import NICHES
from leniarium.analysis.studies.report import Analysis, StudyReport
from leniarium.analysis.studies.statistics import ALPHA, Estimate, least_p
from leniarium.search.individual import Record

_GROUPS = {
    "comparison": ("In the common space", ("forms", "moving", "coverage", "qd_score")),
    "niches": ("Lehman and Stanley's measures", ("best", "sparsity", "exploitation")),
    "archives": ("The archives", ("elites", "cells", "animal", "non_animal", "dead", "lasting")),
    "curves": ("The cost", ("evaluations", "seconds")),
}
_PER_RUN = (*_GROUPS["archives"][1], "forms", "moving", *_GROUPS["curves"][1])


class Table(Record):
    title: str
    head: list[str]
    rows: list[list[str]]


class Verdict(Record):
    """What the tests say of one measure."""

    measure: Measure
    sentence: str
    pairs: Table


class Summary(Record):
    notes: list[str]
    """How to read the report."""
    warnings: list[str]
    """What weakens it."""
    estimates: dict[str, Table]
    """By the group of figures that each goes with."""
    verdicts: list[Verdict]
    runs: Table


def summarise(report: StudyReport) -> Summary:
    return Summary(
        notes=_notes(report),
        warnings=_warnings(report),
        estimates={group: _estimates(report, title, keys) for group, (title, keys) in _GROUPS.items()},
        verdicts=[_verdict(one) for one in report.analyses.values() if one.omnibus],
        runs=_runs(report),
    )


def figure(value: float | None, share: bool = False) -> str:
    if value is None:
        return "–"
    if share:
        return f"{value:.1%}"
    return f"{value:,.0f}" if abs(value) >= 99.95 else f"{value:.3g}"


def _p(value: float) -> str:
    return f"{value:.2g}" if value >= 0.1 else f"{value:.3g}" if value >= 0.001 else f"{value:.1e}"


def _notes(report: StudyReport) -> list[str]:
    scored = "the fitness that all methods share" if report.own_fitness else "quality in place of fitness"
    family = f"{report.baseline} against each other method" if report.baseline else "every pair of methods"
    return [
        "A table gives the mean over the seeds, and in brackets its 95% interval (Student's t), cut to the "
        "values that are possible.",
        f"All methods are compared in {NICHES:,} common niches of size, mass and complexity. Forms are "
        "counted by the census, and quality is how far a lasting animal travels, in R per 100 T steps.",
        f"Lehman and Stanley's measures use {scored}.",
        f"Kruskal-Wallis tests all methods at once. Mann-Whitney tests {family}, two-sided, with Holm's "
        "correction within each measure. A is the chance that a run of the first is above one of the second.",
    ]


def _warnings(report: StudyReport) -> list[str]:
    warnings, entries = [], report.entries
    if absent := Counter(entry.status for entry in entries if not entry.findings):
        causes = ", ".join(f"{count} {status}" for status, count in absent.items())
        warnings.append(f"Left out, of {len(entries)} runs: {causes}.")
    failures = Counter((entry.method, entry.error) for entry in entries if entry.error and not entry.findings)
    warnings += [
        f"{method} failed in {count} of its runs. {error}" for (method, error), count in failures.items()
    ]
    if few := [method for method, runs in report.runs.items() if len(runs) < 2]:
        warnings.append(
            f"Intervals and tests need two finished runs of a method, and leave out {', '.join(few)}."
        )
    if pairs := report.analyses["forms"].pairs:
        least = len(pairs) * min(
            least_p(len(report.runs[p.first]), len(report.runs[p.second])) for p in pairs
        )
        if least >= ALPHA:
            warnings.append(
                f"With so few seeds, methods that never overlap get a corrected p of {_p(min(least, 1))}. "
                "Add seeds" + (", or name a baseline." if len(pairs) > 1 and not report.baseline else ".")
            )
    for method, runs in report.runs.items():
        if empty := sum(not len(findings.keys) for findings in runs.values()):
            warnings.append(f"{method} ended with no elites in {empty} of its runs. It may need longer.")
    machines = {entry.machine for entry in entries if entry.findings and entry.machine}
    if len(machines) > 1:
        warnings.append(
            f"The runs had different machines, so times do not compare: {'; '.join(sorted(machines))}."
        )
    return warnings


def _interval(estimate: Estimate, share: bool) -> str:
    ends = f" [{figure(estimate.low, share)}, {figure(estimate.high, share)}]"
    return figure(estimate.mean, share) + (ends if estimate.low is not None else "")


def _estimates(report: StudyReport, title: str, keys: tuple[str, ...]) -> Table:
    chosen = [report.analyses[key] for key in keys]
    rows = [
        [method, str(len(runs)), *(_interval(one.estimates[method], one.measure.share) for one in chosen)]
        for method, runs in report.runs.items()
    ]
    return Table(title=title, head=["Method", "Runs", *(one.measure.title for one in chosen)], rows=rows)


def _verdict(analysis: Analysis) -> Verdict:
    """Pairs are named only once the test over all methods has found a difference, as in the paper."""
    test, measure = analysis.omnibus, analysis.measure
    assert test is not None
    below: dict[str, list[str]] = {}
    for pair in analysis.pairs:
        if pair.p_holm < ALPHA:
            upper, lower = (pair.first, pair.second) if pair.a12 > 0.5 else (pair.second, pair.first)
            below.setdefault(upper, []).append(lower)
    overall = f"(H = {test.H:.3g}, p = {_p(test.p)}, ε² = {test.epsilon_squared:.2f})."
    ranking = " ".join(f"{upper} is above {', '.join(lower)}." for upper, lower in below.items())
    if test.p >= ALPHA:
        sentence = f"No difference is shown {overall}"
    else:
        sentence = f"The methods differ {overall} {ranking or 'No pair does after the correction.'}"
        sentence += " Lower is better." if ranking and measure.better == "lower" else ""
    rows = [
        [pair.first, pair.second, f"{pair.U:g}", _p(pair.p), _p(pair.p_holm), f"{pair.a12:.2f}"]
        for pair in analysis.pairs
    ]
    head = ["First", "Second", "U", "p", "Corrected p", "A"]
    return Verdict(measure=measure, sentence=sentence, pairs=Table(title=measure.title, head=head, rows=rows))


def _runs(report: StudyReport) -> Table:
    measures = [report.analyses[key].measure for key in _PER_RUN]
    rows = [
        [method, str(seed), *(figure(values[one.key], one.share) for one in measures)]
        for method, runs in report.values.items()
        for seed, values in runs.items()
    ]
    return Table(title="Each run", head=["Method", "Seed", *(one.title for one in measures)], rows=rows)
