"""Where elites are kept, and how parents are chosen from them."""

from leniarium.search.archives.archive import Archive
from leniarium.search.archives.cvt import Cvt
from leniarium.search.archives.forms import Forms

Container = Cvt | Forms

__all__ = ["Archive", "Container", "Cvt", "Forms"]
