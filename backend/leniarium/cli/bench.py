"""`leniarium bench`."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leniarium.errors import InputError

if TYPE_CHECKING:
    from leniarium.benchmark.timing import Row


class Group(StrEnum):
    DENSE = "dense"
    SIZES = "sizes"
    PATTERNS = "patterns"
    DISCOVER = "discover"
    THESIS = "thesis"
    PEERS = "peers"


_ON_DEVICE = {
    Group.DENSE: ("reference", "inductor", "triton"),
    Group.THESIS: ("reference", "triton"),
    Group.DISCOVER: ("reference", "triton", "compiled"),
}
"""The groups that run on a GPU, and the engines that each one times."""


def bench(
    files: Annotated[
        list[Path] | None, typer.Argument(help="Pattern files to time beside Chan's catalogue.")
    ] = None,
    only: Annotated[list[Group] | None, typer.Option(help="Run just this group. May be repeated.")] = None,
    device: Annotated[
        str, typer.Option(help="cpu, or a GPU such as cuda. cuda+triton times only that engine.")
    ] = "cpu",
) -> None:
    """Time the engine and the search beside their baselines, on this machine."""
    from leniarium.cli.warm import warm
    from leniarium.lenia.cores import count_cores
    from leniarium.lenia.devices import resolve_device
    from leniarium.lenia.engines.cpu.vectors import LANES

    chosen = resolve_device(device)
    on_device = chosen.batched or chosen.place != "cpu"
    if on_device and (files or not set(only or ()) <= set(_ON_DEVICE)):
        raise InputError(f"on {chosen}, bench takes no files, and only the groups {', '.join(_ON_DEVICE)}")
    warm()
    host = f"{count_cores()} cores, with vectors of {LANES} floats"
    print(f"Wall time on {_describe(chosen.place)} and {host}.\n" if on_device else f"Wall time on {host}.\n")
    print("| Work | Leniarium | Baseline | Unit | Against | Ratio |\n| --- | --- | --- | --- | --- | --- |")
    if not on_device:
        for group in only or Group:
            _print(_rows(group, files or []))
        return
    failed = False
    for group in only or _ON_DEVICE:
        for engine in [chosen.engine] if "+" in device else _ON_DEVICE[group]:
            try:
                _print(_device_rows(group, f"{chosen.place}+{engine}"))
            except Exception as error:  # one engine's fault must not cost the others' figures
                typer.echo(f"{group} with the {engine} engine failed: {error!r}", err=True)
                failed = True
    raise typer.Exit(int(failed))


def _describe(place: str) -> str:
    import torch

    return f"{torch.cuda.get_device_name(place) if 'cuda' in place else place} (PyTorch {torch.__version__})"


def _print(rows: Iterator["Row"]) -> None:
    for row in rows:
        figures = (f"{value:,.0f}" if value >= 100 else f"{value:.3g}" for value in (row.ours, row.baseline))
        print(f"| {' | '.join([row.work, *figures, row.unit, row.against])} | {row.ratio:.2f}× |", flush=True)


def _device_rows(group: Group, name: str) -> Iterator["Row"]:
    """They need no database, broker or network, if Chan's catalogue is at hand."""
    from leniarium.benchmark import device_searching, device_stepping
    from leniarium.lenia.devices import resolve_device

    device = resolve_device(name)
    if group == Group.THESIS:
        yield device_searching.thesis_row(device)
    elif group == Group.DISCOVER:
        yield from device_searching.discover_rows(device)
    elif device.batched:
        yield from device_stepping.dense_rows(device)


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
