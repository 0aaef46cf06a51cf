"""The `leniarium` command."""

import sys
from typing import Annotated, Any

import typer

from leniarium import __version__
from leniarium.cli import bench, census, export, import_, run, runs, serve, simulate, study, warm, worker
from leniarium.errors import InputError


class Application(typer.Typer):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().__call__(*args, **kwargs)
        except InputError as error:
            print(f"Error: {error}", file=sys.stderr)
            sys.exit(2)


# Rich's help formatter takes longer to import than everything else in `--help` together.
app = Application(
    context_settings={"max_content_width": 110},
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"leniarium {__version__}")
        raise typer.Exit


@app.callback()
def leniarium(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Discover life in Lenia, the continuous cellular automaton."""


app.command()(serve.serve)
app.command()(worker.worker)
app.command()(run.run)
app.command()(runs.runs)
app.command()(study.study)
app.command()(export.export)
app.command("import")(import_.import_)
app.command()(simulate.simulate)
app.command()(warm.warm)
app.command()(census.census)
app.command()(bench.bench)
