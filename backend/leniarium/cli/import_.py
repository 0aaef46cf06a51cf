"""`leniarium import`."""

from pathlib import Path
from typing import Annotated

import typer

from leniarium.cli.options import DataDir


def import_(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE.leniarium", exists=True, dir_okay=False, help="From `leniarium export`."
        ),
    ],
    data_dir: DataDir = None,
) -> None:
    """Add an exported run to this installation."""
    from leniarium.config import load_config
    from leniarium.store.database import open_database
    from leniarium.store.run_files import import_run

    with file.open("rb") as stream:
        print(f"Imported as run {import_run(open_database(load_config(data_dir=data_dir)), stream)}")
