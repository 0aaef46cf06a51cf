"""A small VAE of fingerprints, trained on the archive as it grows."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from leniarium.observe.forms import FINGERPRINT_SIZE, as_picture
from leniarium.search.descriptors.model import Points
from leniarium.search.descriptors.settings import FingerprintVae
from leniarium.search.descriptors.training import Trained, dense, draw, one_thread
from leniarium.search.individual import Individual, fingerprints_of

_BATCH, _STEPS = 128, 4


class FingerprintModel(Trained):
    def __init__(self, settings: FingerprintVae, seed: int, device: str) -> None:
        def build() -> nn.ModuleDict:
            encoder = dense(FINGERPRINT_SIZE, 2 * settings.latents)
            return nn.ModuleDict({"encoder": encoder, "decoder": dense(settings.latents, FINGERPRINT_SIZE)})

        super().__init__(build, seed, settings.rate, device)
        self._settings = settings

    @torch.no_grad()
    @one_thread()
    def describe(self, individuals: Sequence[Individual]) -> Points:
        moments = self.network["encoder"](self.send(fingerprints_of(individuals)))
        return np.asarray(moments[:, : self._settings.latents].cpu().numpy())

    @one_thread()
    def learn(
        self, newcomers: Sequence[Individual], elites: Sequence[Individual], rng: np.random.Generator
    ) -> tuple[Points, float | None]:
        pool, losses = [*elites, *newcomers], []
        for _ in range(_STEPS if pool else 0):
            seen = self.send(fingerprints_of([pool[i] for i in rng.integers(len(pool), size=_BATCH)]))
            latents, divergence = draw(self.network["encoder"](seen), rng)
            error = ((self.network["decoder"](latents) - seen) ** 2).sum() / _BATCH
            loss = error + self._settings.beta * divergence.sum()
            self.adam.zero_grad()
            loss.backward()
            self.adam.step()
            losses.append(loss.item())
        return self.describe(newcomers), float(np.mean(losses)) if losses else None

    @torch.no_grad()
    def reconstruct(self, individual: Individual) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        recalled = self.network["decoder"](self.send(self.describe([individual])))
        return as_picture(fingerprints_of([individual])[0]), as_picture(recalled[0].cpu().numpy())
