"""A study in a terminal: its progress, and the summary of its report."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.table import Column, Table

from leniarium.analysis.studies import summary
from leniarium.analysis.studies.report import StudyReport
from leniarium.cli.run_display import RunDisplay
from leniarium.store.models import ACTIVE
from leniarium.store.studies.states import Member
from leniarium.store.studies.tables import Study

LOG_WIDTH = 160  # columns, where there is no terminal to fit


class StudyDisplay(RunDisplay):
    def introduce(self, study: Study, members: Sequence[Member], folder: Path) -> None:
        self._told = {member.row.id for member in members if member.stage == "finished"}
        done = f"{len(members):,} runs, {len(self._told):,} of them already finished"
        self.say(f"Study {study.id}: {study.name}, with {done}, in {folder}")

    def follow(self, members: Sequence[Member], held_up: bool = False) -> None:
        """A line for each run that has ended, and the bar. `held_up`: other workers keep the host busy."""
        for member in members:
            if member.stage in ("finished", "failed", "cancelled") and member.row.id not in self._told:
                self._told.add(member.row.id)
                run, cause = member.run, f". {member.error}" if member.error else ""
                state = f" at generation {run.generation:,}, after {run.seconds:,.1f} s" if run else ""
                self.say(f"[{len(self._told)}/{len(members)}] {_title(member)} {member.stage}{state}{cause}")
        if going := [member for member in members if member.stage in ACTIVE]:
            text = "; ".join(f"{_title(member)}: {member.share_done:.0%}" for member in going[:3])
            text += ", waiting for the other runs on this machine to stop" if held_up else ""
            self._draw("study", text, sum(member.share_done for member in members) / len(members))
        elif any(member.stage == "pending" for member in members) and not self._told:
            self.show(None)


def _title(member: Member) -> str:
    return f"{member.row.method}, seed {member.row.seed}"


def print_summary(report: StudyReport) -> None:
    console, told = Console(markup=False, highlight=False, emoji=False), summary.summarise(report)
    if not console.is_terminal:
        console.width = LOG_WIDTH
    for table in told.estimates.values():
        shown = Table(*(Column(words, overflow="fold") for words in table.head), box=None, pad_edge=False)
        for row in table.rows:
            shown.add_row(*row)
        console.print(f"\n{table.title}", style="bold")
        console.print(shown)
    console.print()
    verdicts = [f"{one.measure.title}: {one.sentence}" for one in told.verdicts if one.measure.better]
    for line in [*verdicts, "", *told.notes, *(f"Note: {warning}" for warning in told.warnings)]:
        console.print(line, soft_wrap=True)
