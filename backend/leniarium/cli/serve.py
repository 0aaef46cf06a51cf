"""`leniarium serve`."""

from typing import Annotated

import typer

from leniarium.cli.options import DataDir, Device
from leniarium.limits import MAX_LOCAL_WORKERS


def serve(
    host: Annotated[
        str | None,
        typer.Option(help="The address to listen on. Any but 127.0.0.1, the default, needs a token."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    workers: Annotated[
        int | None,
        typer.Option(
            min=0, max=MAX_LOCAL_WORKERS, help="Local workers. Default: one for each GPU, or else one."
        ),
    ] = None,
    device: Device = "auto",
    data_dir: DataDir = None,
) -> None:
    """Serve the pages and the API, with local workers."""
    from leniarium.cli.serving import serve_until_stopped
    from leniarium.config import load_config

    serve_until_stopped(load_config(data_dir=data_dir, host=host), port, workers, device)
