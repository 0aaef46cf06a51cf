"""`leniarium run`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from leniarium.cli.options import DataDir, Device
from leniarium.errors import InputError


def run(
    preset: Annotated[
        str | None, typer.Argument(metavar="PRESET|FILE.toml", help="Default: discover.", show_default=False)
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="From 0 to 2^63 - 1. Default: random.")
    ] = None,
    generations: Annotated[int | None, typer.Option(metavar="G", help="Stop after this many.")] = None,
    minutes: Annotated[
        float | None, typer.Option(metavar="M", help="Stop within this wall time, everything included.")
    ] = None,
    set_: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change a setting. May be repeated."),
    ] = None,
    name: Annotated[str, typer.Option(help="The run's name in the pages.")] = "",
    resume: Annotated[
        int | None,
        typer.Option(
            metavar="RUN", help="Go on with a stored run. --generations and --minutes then add to it."
        ),
    ] = None,
    device: Device = "auto",
    data_dir: DataDir = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.json", help="Write the archive here, in Chan's format.")
    ] = None,
) -> None:
    """Run a search on every core, with no server.

    It is kept in the same store as the pages, and stops at whichever limit comes first. Ctrl-C pauses it.
    """
    started = time.monotonic() - time.process_time()

    from leniarium.cli.outputs import check_output
    from leniarium.cli.running import continue_run, drive, start_run
    from leniarium.config import load_config
    from leniarium.search.presets import load_settings, parse_overrides, read_settings
    from leniarium.store.database import open_database
    from leniarium_worker.devices import check_device_name

    check_device_name(device)
    if resume is not None and (preset or seed is not None or set_ or name):
        raise InputError("a resumed run keeps its own preset, seed, settings and name")
    config = load_config(data_dir=data_dir)
    if out:
        check_output(out, ".json")
    if resume is not None:
        drive(open_database(config), continue_run(resume, generations, minutes), device, out, started)

    preset = preset or "discover"
    limits = {"generations": generations, "minutes": minutes}
    overrides = parse_overrides(set_ or []) | {
        key: value for key, value in limits.items() if value is not None
    }
    if preset.lower().endswith(".toml"):
        settings, preset = read_settings(Path(preset), overrides), Path(preset).name
    else:
        settings = load_settings(preset, overrides)
    drive(open_database(config), start_run(settings, preset, seed, name), device, out, started)
