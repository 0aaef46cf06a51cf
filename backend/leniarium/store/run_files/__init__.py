"""A whole run as one file, with its labels and lineage."""

from leniarium.store.run_files.reading import import_run
from leniarium.store.run_files.writing import export_run

__all__ = ["export_run", "import_run"]
