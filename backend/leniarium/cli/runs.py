"""`leniarium runs`."""

from leniarium.cli.options import DataDir


def runs(data_dir: DataDir = None) -> None:
    """List the stored runs."""
    from rich.console import Console
    from rich.table import Table

    from leniarium.config import load_config
    from leniarium.store.database import open_database
    from leniarium.store.lifecycle import all_runs

    table = Table("Run", "Name", "Preset", "Seed", "Status", "Generation", "Elites", "Forms", box=None)
    with open_database(load_config(data_dir=data_dir)).read() as session:
        for run in all_runs(session):
            counts = (run.progress[name] if run.progress else 0 for name in ("elites", "forms"))
            cells = (run.id, run.name, run.preset, run.seed, run.status, run.generation, *counts)
            table.add_row(*("".join(filter(str.isprintable, str(cell))) for cell in cells))
    Console(markup=False, emoji=False).print(table)
