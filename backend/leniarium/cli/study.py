"""`leniarium study`."""

from pathlib import Path
from typing import Annotated

import typer

from leniarium.cli.options import DataDir, Device


def study(
    file: Annotated[Path, typer.Argument(metavar="FILE.toml", help="Its presets or methods, and its seeds.")],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="For the report. Default: studies/ID in the data folder."),
    ] = None,
    report_only: Annotated[
        bool, typer.Option("--report-only", help="Run nothing, and report on the runs that have finished.")
    ] = False,
    device: Device = "auto",
    data_dir: DataDir = None,
) -> None:
    """Run methods × seeds, and write a report with figures, data and tests.

    Ctrl-C pauses it. Run the same file again to go on: no finished run is repeated.
    """
    from leniarium.analysis.studies.files import check_nothing_is_lost
    from leniarium.analysis.studies.plan import read_plan
    from leniarium.cli.outputs import check_folder
    from leniarium.cli.studying import drive_study, report_again
    from leniarium.config import load_config
    from leniarium.store.database import open_database
    from leniarium_worker.devices import check_device_name

    check_device_name(device)
    plan = read_plan(file)
    if out:
        check_folder(out)
        check_nothing_is_lost(out)
    database = open_database(load_config(data_dir=data_dir))
    if report_only:
        report_again(database, plan, out)
    else:
        drive_study(database, plan, device, out)
