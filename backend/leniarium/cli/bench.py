"""`leniarium bench`."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from leniarium.benchmark.timing import Row


class Group(StrEnum):
    DENSE = "dense"
    SIZES = "sizes"
    PATTERNS = "patterns"
    DISCOVER = "discover"
    THESIS = "thesis"
    PEERS = "peers"


def bench(
    files: Annotated[
        list[Path] | None, typer.Argument(help="Pattern files to time beside Chan's catalogue.")
    ] = None,
    only: Annotated[list[Group] | None, typer.Option(help="Run just this group. May be repeated.")] = None,
) -> None:
    """Time the engine and the search beside their baselines, on this machine. It takes about two minutes."""
    from leniarium.cli.warm import warm
    from leniarium.lenia.cores import count_cores
    from leniarium.lenia.engines.cpu.vectors import LANES

    warm()
    print(f"Wall time on {count_cores()} cores, with vectors of {LANES} floats.\n")
    print("| Work | Leniarium | Baseline | Unit | Against | Ratio |\n| --- | --- | --- | --- | --- | --- |")
    for group in only or Group:
        for row in _rows(group, files or []):
            cells = (
                row.work,
                f"{row.ours:.3g}",
                f"{row.baseline:.3g}",
                row.unit,
                row.against,
                f"{row.ratio:.2f}×",
            )
            print(f"| {' | '.join(cells)} |", flush=True)


def _rows(group: Group, files: list[Path]) -> Iterator["Row"]:
    from leniarium.benchmark import searching, stepping
    from leniarium.lenia.catalogue import CatalogueUnavailable, load_catalogue
    from leniarium.lenia.formats import read_patterns

    match group:
        case Group.DENSE:
            yield from stepping.dense_rows(stepping.DENSE)
            yield from stepping.dense_rows(stepping.DENSE[:1], "gaussian")
        case Group.SIZES:
            yield from stepping.dense_rows(stepping.TYPED)
        case Group.PATTERNS:
            try:
                yield stepping.collection_row("Chan's catalogue", load_catalogue())
            except CatalogueUnavailable as error:
                typer.echo(f"The catalogue's row is left out: {error}", err=True)
            for file in files:
                if patterns := read_patterns(file):
                    yield stepping.collection_row(file.name, patterns)
        case Group.DISCOVER:
            yield from searching.discover_rows()
        case Group.THESIS:
            yield searching.thesis_row()
        case Group.PEERS:
            yield from stepping.peer_rows()
