"""`leniarium census`."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from leniarium.cli.options import DataDir

if TYPE_CHECKING:
    from leniarium.lenia.pattern import Pattern
    from leniarium.observe.census import Census

_COLUMNS, _PIXELS, _MOST = 30, 64, 6000  # of the contact sheet
_RICH = {
    "several_kernels": ("Several kernels", "need two kernels or more"),
    "several_channels": ("Several channels", "also have two coupled channels or more"),
}


def census(
    source: Annotated[
        str, typer.Argument(metavar="FILE|RUN", help="A pattern file, a run's id, or `catalogue`.")
    ],
    against: Annotated[
        str | None, typer.Option(metavar="FILE|RUN", help="Count the forms shared with this too.")
    ] = None,
    sheet: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Draw one animal of each form.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts as JSON.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Count the lasting animals, forms and moving forms in a file or a run's archive."""
    from leniarium.cli.outputs import check_output
    from leniarium.cli.warm import warm
    from leniarium.observe.census import breeders, rich_animals, take_census

    if sheet:
        check_output(sheet, ".png")
    patterns, others = _read(source, data_dir), _read(against, data_dir) if against else None
    warm()
    counted = take_census(patterns)
    verdicts = counted.verdicts
    counts: dict[str, Any] = {
        "patterns": len(patterns),
        "lasting": len(counted.lasting),
        "forms": len(counted.forms),
        "moving": len(counted.moving),
        "behaviours": Counter(life.name for i in counted.forms if (life := verdicts[i].behaviour)),
        "failures": Counter(verdict.reason for verdict in verdicts if verdict.reason),
        "breeders": Counter(brood.behaviour.name for brood in breeders(patterns, counted).values()),
    }
    if any(len(pattern.rule.kernels) > 1 for pattern in patterns):
        for name, rich in zip(_RICH, rich_animals(counted), strict=True):
            counts[name] = {"forms": len(rich.forms), "moving": len(rich.moving)}
    if others is not None:
        theirs = take_census(others)
        counts |= {"other_forms": len(theirs.forms), "shared": len(theirs.found_in(counted))}
    if sheet:
        _draw(counted, sheet)
    print(json.dumps(counts) if as_json else _describe(counts, against))


def _read(source: str, data_dir: Path | None) -> list["Pattern"]:
    from leniarium.lenia.catalogue import load_catalogue
    from leniarium.lenia.formats import read_patterns

    if source == "catalogue":
        return load_catalogue()
    if not source.isdecimal() or Path(source).exists():
        return read_patterns(source)

    from leniarium.config import load_config
    from leniarium.store.database import open_database
    from leniarium.store.individuals import load_elites
    from leniarium.store.lifecycle import get_run

    with open_database(load_config(data_dir=data_dir)).snapshot() as session:
        return [elite.pattern() for elite in load_elites(session, get_run(session, int(source)).id).values()]


def _draw(counted: "Census", path: Path) -> None:
    from leniarium.lenia.rendering import contact_sheet

    shown = counted.forms[:: 1 + len(counted.forms) // _MOST]
    bodies = [body for i in shown if (body := counted.verdicts[i].body) is not None]
    contact_sheet(bodies, max(1, min(_COLUMNS, len(bodies))), _PIXELS).save(path)


def _describe(counts: dict[str, Any], against: str | None) -> str:
    def share(part: str, whole: str) -> str:
        return f"{counts[part]:,} ({counts[part] / max(counts[whole], 1):.1%})"

    def listed(name: str) -> str:
        return ", ".join(f"{count:,} {kind}" for kind, count in counts[name].most_common()) or "none"

    lines = {
        "Patterns": f"{counts['patterns']:,}",
        "Lasting animals": share("lasting", "patterns"),
        "Not lasting": listed("failures"),
        "Forms": f"{counts['forms']:,} ({counts['patterns'] / max(counts['forms'], 1):.2f} patterns each)",
        "Moving forms": f"{counts['moving']:,}",
        "By behaviour": listed("behaviours"),
    }
    if counts["breeders"]:
        lines["Breeders"] = listed("breeders")
    for name, (title, meaning) in _RICH.items():
        if rich := counts.get(name):
            lines[title] = f"{rich['forms']:,} forms {meaning}, and {rich['moving']:,} of them move"
    if against:
        lines["Shared forms"] = (
            f"{share('shared', 'other_forms')} of the {counts['other_forms']:,} in {against}"
        )
    return "\n".join(f"{name:<17}{text}" for name, text in lines.items())
