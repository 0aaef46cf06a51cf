"""What a batch of worlds asks of the engine that steps it."""

from typing import Protocol

from torch import Tensor

from leniarium.lenia.engines.device.laws import Laws


class Engine(Protocol):
    def arrange(self, spectra: Tensor) -> Tensor:
        """The gains that `advance` needs, from those of `laws_of`."""

    def advance(self, cells: Tensor, laws: Laws, steps: int) -> None:
        """Step contiguous `cells` in place."""
