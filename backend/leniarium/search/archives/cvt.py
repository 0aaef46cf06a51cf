from typing import Literal

from pydantic import Field

from leniarium.search.archives.archive import Archive, Refresh
from leniarium.search.archives.competition import OneToACell
from leniarium.search.part import Part


class Cvt(Part):
    """CVT-MAP-Elites: each cell keeps its fittest individual, and parents are drawn uniformly."""

    kind: Literal["cvt"] = "cvt"
    cells: int = Field(5000, ge=1, le=20_000, description="Cells in the tessellation.")
    refresh: Refresh = 0

    def build(self, population: int) -> Archive:
        return OneToACell(self.cells)
