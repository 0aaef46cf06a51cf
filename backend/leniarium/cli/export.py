"""`leniarium export`."""

from pathlib import Path
from typing import Annotated

import typer

from leniarium.cli.options import DataDir


def export(
    run: Annotated[int, typer.Argument(help="The run's number.")],
    out: Annotated[Path, typer.Option(metavar="FILE.leniarium", help="The file to write.")],
    data_dir: DataDir = None,
) -> None:
    """Write a whole run as one file, with its labels and lineage."""
    from leniarium.cli.outputs import check_output
    from leniarium.config import load_config
    from leniarium.lenia.files import replacing
    from leniarium.store.database import open_database
    from leniarium.store.run_files import export_run

    check_output(out, ".leniarium")
    database = open_database(load_config(data_dir=data_dir))
    with replacing(out) as file:
        export_run(database, run, file)
    print(f"Wrote run {run} to {out}")
