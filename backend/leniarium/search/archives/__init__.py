"""Where elites are kept, and how parents are chosen from them."""

from leniarium.search.archives.archive import Archive
from leniarium.search.archives.cvt import Cvt
from leniarium.search.archives.forms import Forms
from leniarium.search.archives.goals import Goals
from leniarium.search.archives.grid import Grid
from leniarium.search.archives.pareto import Pareto
from leniarium.search.archives.unstructured import Unstructured

Container = Cvt | Forms | Grid | Unstructured | Goals | Pareto

__all__ = ["Archive", "Container", "Cvt", "Forms", "Goals", "Grid", "Pareto", "Unstructured"]
