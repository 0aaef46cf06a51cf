"""`leniarium worker`."""

from typing import Annotated

import typer

from leniarium.cli.options import DataDir, Device


def worker(
    device: Device = "auto",
    data_dir: DataDir = None,
    check: Annotated[
        bool,
        typer.Option("--check", help="Start none, and exit with 0 only if one is alive on this machine."),
    ] = False,
) -> None:
    """Start one more worker, here or on another machine.

    Elsewhere, set LENIARIUM_DATABASE_URL and LENIARIUM_BROKER_URL as they are for `serve`.
    """
    from leniarium.config import load_config
    from leniarium_worker.logs import log_to_stderr
    from leniarium_worker.process import run_worker, workers_here

    config = load_config(data_dir=data_dir)
    if check:
        alive = workers_here(config)
        print(f"Workers alive on this machine: {alive}")
        raise typer.Exit(0 if alive else 1)
    log_to_stderr()
    run_worker(config, device)
