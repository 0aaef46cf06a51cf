"""A plain dense autoencoder: no sampling, and no loss but the squared error."""

import numpy as np
import torch

from leniarium.search.descriptors.model import Points
from leniarium.search.descriptors.reduction import Reduction, Rows, inputs_of
from leniarium.search.descriptors.settings import Autoencoder
from leniarium.search.descriptors.training import Trained, dense, one_thread

_BATCH = 64


class AutoencoderModel(Trained, Reduction):
    def __init__(self, settings: Autoencoder, seed: int, device: str) -> None:
        def build() -> torch.nn.ModuleDict:
            ends = inputs_of(settings.reads), settings.latents
            return torch.nn.ModuleDict({"encoder": dense(*ends), "decoder": dense(*ends[::-1])})

        super().__init__(build, seed, settings.rate, device)
        self._reads, self._steps = settings.reads, settings.training_steps

    @one_thread()
    def _fit(self, rows: Rows, rng: np.random.Generator) -> float:
        for _ in range(self._steps):
            seen = self.send(rows[rng.integers(len(rows), size=_BATCH)])
            loss = ((self.network["decoder"](self.network["encoder"](seen)) - seen) ** 2).sum() / _BATCH
            self.adam.zero_grad()
            loss.backward()
            self.adam.step()
        return float(loss.item())

    def _encode(self, rows: Rows) -> Points:
        return self._apply("encoder", rows)

    def _decode(self, points: Points) -> Rows:
        return self._apply("decoder", points)

    @torch.no_grad()
    @one_thread()
    def _apply(self, half: str, inputs: Rows) -> Rows:
        return np.asarray(self.network[half](self.send(inputs)).cpu().numpy())
