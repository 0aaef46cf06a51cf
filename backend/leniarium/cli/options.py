"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

DataDir = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Where runs and labels are kept. Default: your user data folder."),
]
Device = Annotated[
    str, typer.Option(help="auto, cpu, cuda, or one card such as cuda:1. Name an engine as in cuda+triton.")
]
