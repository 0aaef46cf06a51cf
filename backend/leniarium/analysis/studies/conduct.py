"""Studies in this process, with no database or broker."""

import math
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from leniarium.analysis.studies.findings import Findings, conclude, oldest_first
from leniarium.analysis.studies.plan import Plan, read_plan
from leniarium.analysis.studies.rehearsal import rehearse
from leniarium.analysis.studies.report import Entry, StudyReport
from leniarium.analysis.studies.survey import Surveyor
from leniarium.errors import InputError
from leniarium.search.aml import Search
from leniarium.search.descriptors import DivergedError
from leniarium.search.exploration import Result
from leniarium.search.settings import Settings


def conduct(plan: Plan | str | Path, device: str = "auto") -> StudyReport:
    """Run a plan or a study file, one run after another. Nothing is stored, so it cannot be resumed."""
    plan = plan if isinstance(plan, Plan) else read_plan(plan)
    methods, entries = plan.settings(), []
    for seed in plan.seeds:
        for method, settings in methods.items():
            rehearse(settings, device)
            try:
                entries.append(Entry(method, seed, _run(settings, seed, plan.snapshots, device)))
            except DivergedError as error:
                entries.append(Entry(method, seed, None, "failed", str(error)))
    dumped = {method: settings.model_dump(mode="json") for method, settings in methods.items()}
    return StudyReport(plan.name, dumped, entries, plan.description, plan.baseline)


def report_on(
    results: Mapping[str, Sequence[Result]], name: str = "Study", baseline: str = ""
) -> StudyReport:
    """Compare results of `leniarium.explore`, by method. They hold no history, so a curve is one point."""
    if not results or (baseline and baseline not in results):
        raise InputError("give the results of at least one method, and a baseline that is one of the methods")
    entries = []
    for method, runs in results.items():
        if not runs or len({run.seed for run in runs}) < len(runs):
            raise InputError(f"method {method!r} needs at least one result, and a different seed for each")
        entries += [Entry(method, run.seed, _findings_of(run)) for run in runs]
    dumped = {method: runs[0].recipe for method, runs in results.items()}
    return StudyReport(name, dumped, entries, baseline=baseline)


def _findings_of(result: Result) -> Findings:
    search = Search.restore(
        result.settings, result.seed, result.checkpoint, result.elites, device="cpu", own=result.own
    )
    return conclude(Surveyor(result.settings, 1), search, result.seconds)


def _run(settings: Settings, seed: int, marks: int, device: str) -> Findings:
    search, surveyor, seconds = Search(settings, seed, device=device), Surveyor(settings, marks), 0.0
    while True:
        began = time.monotonic()
        report = search.play()
        seconds += (taken := time.monotonic() - began)
        surveyor.note(report.kept)
        if search.done or seconds + taken > 60 * (settings.minutes or math.inf):
            return conclude(surveyor, search, seconds)
        if surveyor.is_due(report.progress, seconds):
            surveyor.snap(oldest_first(search.archive.elites), report.progress, seconds, last=False)
