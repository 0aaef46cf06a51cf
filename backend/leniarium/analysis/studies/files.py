"""A report as files: a summary in Markdown, figures, data and settings."""

import json
import re
from pathlib import Path

from leniarium import __version__
from leniarium.analysis.studies.figures import FIGURES, draw_figure, figures_of
from leniarium.analysis.studies.report import StudyReport
from leniarium.analysis.studies.sheets import SHEETS, write_sheet
from leniarium.analysis.studies.summary import Table, summarise
from leniarium.errors import InputError
from leniarium.lenia.files import replace_file

SUMMARY, SETTINGS = "report.md", "settings.json"
_PROGRAM = "Leniarium"


def data_files() -> dict[str, str]:
    """What each holds, by name."""
    sheets = {name: holds for name, (holds, _) in SHEETS.items()}
    return {SUMMARY: "The summary", **sheets, SETTINGS: "Each method's full settings, and the version"}


def file_names(report: StudyReport) -> list[str]:
    return [*data_files(), *figures_of(report)]


def make_file(report: StudyReport, name: str, dark: bool = False) -> bytes:
    """`name` is one of `file_names`."""
    if name in SHEETS:
        return write_sheet(report, name)
    if name == SETTINGS:
        facts = {"program": _PROGRAM, "version": __version__, "study": report.name}
        return json.dumps(facts | {"methods": report.settings}, indent=2).encode()
    return _markdown(report).encode() if name == SUMMARY else draw_figure(report, name, dark)


def save_report(report: StudyReport, folder: Path) -> list[Path]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot use {folder} as the report's folder: {error.strerror}") from None
    check_nothing_is_lost(folder)
    names = file_names(report)
    for name in sorted(names, key=lambda name: name != SETTINGS):  # it marks even half a report as ours
        replace_file(folder / name, make_file(report, name))
    for name in FIGURES.keys() - names:  # an earlier report's would pass for this one's
        (folder / name).unlink(missing_ok=True)
    return [folder / name for name in names]


def check_nothing_is_lost(folder: Path) -> None:
    """A report may replace an earlier one, and no other file that happens to have one of its names."""
    taken = [name for name in (*data_files(), *FIGURES) if (folder / name).exists()]
    if taken and not _holds_report(folder):
        raise InputError(
            f"the report would replace {folder / taken[0]}, which is not from an earlier report; "
            "move it, or choose another folder"
        )


def _holds_report(folder: Path) -> bool:
    try:
        facts = json.loads((folder / SETTINGS).read_bytes())
    except (OSError, ValueError):
        return False
    return isinstance(facts, dict) and facts.get("program") == _PROGRAM and "study" in facts


def _markdown(report: StudyReport) -> str:
    summary = summarise(report)
    blocks = [f"# {_plain(report.name)}", _plain(report.description)]
    blocks += [f"> **Note.** {_plain(warning)}" for warning in summary.warnings]
    blocks.append("\n".join(f"- {_plain(note)}" for note in summary.notes))
    for table in summary.estimates.values():
        blocks += f"## {table.title}", _table(table)
    blocks += ["## Tests"] * bool(summary.verdicts)
    for verdict in summary.verdicts:
        sentence = f"{verdict.measure.meaning} {_plain(verdict.sentence)}"
        blocks += f"### {verdict.measure.title}", sentence, _table(verdict.pairs)
    for name in figures_of(report):
        chart = FIGURES[name]
        blocks += f"## {chart.title}", chart.caption, f"![{chart.title}]({name})"
    blocks += f"## {summary.runs.title}", _table(summary.runs), "## Data"
    blocks.append("\n".join(f"- [{name}]({name}): {holds}" for name, holds in data_files().items()))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _table(table: Table) -> str:
    rows = [table.head, ["---"] * len(table.head), *([_plain(cell) for cell in row] for row in table.rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _plain(text: str) -> str:
    """Users' text, which Markdown must not read as markup, a link or HTML."""
    return re.sub(r"[\\`*_<>|#&~$]|(?<=\])[(\[:]", r"\\\g<0>", " ".join(text.split()))
