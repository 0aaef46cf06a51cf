"""The thesis's VAE of the centred final world (Tables 3.2 and 3.3, equations 3.2 to 3.4).

On a CPU the convolutions take a few pictures at a time, each such shard on one core. A shard's activations
stay in the cache, and the gradients are summed in one order however many cores there are.
A card takes larger shards, and halves them if its memory runs out.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar, cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.utils.checkpoint import checkpoint

from leniarium.lenia.cores import on_every_core
from leniarium.lenia.engines.device.memory import shrinking
from leniarium.lenia.pattern import place, to_cells
from leniarium.search.descriptors.model import Points
from leniarium.search.descriptors.settings import PictureVae
from leniarium.search.descriptors.training import Trained, draw, one_thread
from leniarium.search.individual import Individual

A = TypeVar("A")
B = TypeVar("B")

_WIDTH, _HIDDEN = 32, 256
_SHARD_CELLS = 5 * 256 * 256
_BULK = {"cpu": 1, "cuda": 20, "mps": 20}
"""A shard holds this many times `_SHARD_CELLS`."""


def network_for(size: int, latents: int) -> nn.ModuleDict:
    shape = _WIDTH, size // 16, size // 16
    features = int(np.prod(shape))
    down: list[nn.Module] = []
    up: list[nn.Module] = [nn.Unflatten(1, shape)]
    for layer in range(4):
        down += nn.Conv2d(_WIDTH if layer else 1, _WIDTH, 4, 2, 1), nn.ReLU(inplace=True)
        up += nn.ReLU(inplace=layer > 0), nn.ConvTranspose2d(_WIDTH, _WIDTH if layer < 3 else 1, 4, 2, 1)
    parts = {
        "down": nn.Sequential(*down, nn.Flatten()),
        "encoder": nn.Sequential(nn.Linear(features, _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, 2 * latents)),
        "decoder": nn.Sequential(nn.Linear(latents, _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, features)),
        "up": nn.Sequential(*up),
    }
    return nn.ModuleDict(parts)


def _has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.get_device_capability(device)[0] >= 8)  # older cards only emulate it
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


class PictureModel(Trained):
    def __init__(self, settings: PictureVae, size: int, seed: int, device: str) -> None:
        if device.startswith("cuda"):
            torch.backends.cudnn.deterministic = True  # or a run would not repeat
        super().__init__(lambda: network_for(size, settings.latents), seed, settings.rate, device)
        self.network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._settings, self._size = settings, size
        self._halved = settings.bfloat16 and _has_bfloat16(self.device)
        self._bulk = _BULK[self.device.type]

    def _fitted(self, work: Callable[[int], B]) -> B:
        """`work`, given how many pictures go in a shard. Shards that had to shrink stay that small."""

        def attempt(bulk: int) -> B:
            self._bulk = bulk
            return work(bulk * max(1, _SHARD_CELLS // self._size**2))

        return shrinking(attempt, self._bulk)

    def _each(self, function: Callable[[A], B], shards: Iterable[A]) -> list[B]:
        """A GPU takes them in turn. Threads would each hold a shard's activations, and plan cuDNN anew."""

        def alone(shard: A) -> B:
            torch.init_num_threads()  # until then, `one_thread` does not hold for a new thread's convolutions
            return function(shard)

        return on_every_core(alone, shards) if self.device.type == "cpu" else list(map(function, shards))

    def _pictures(self, individuals: Sequence[Individual]) -> NDArray[np.float32]:
        return np.stack([place(to_cells(one.body), self._size).mean(axis=0) for one in individuals])

    def _tensor(self, pictures: NDArray[np.float32]) -> Tensor:
        return self.send(pictures)[..., None].permute(0, 3, 1, 2)

    def _convolve(self, part: str, inputs: Tensor) -> Tensor:
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self._halved):
            return cast(Tensor, self.network[part](inputs)).float()

    @one_thread()
    def describe(self, individuals: Sequence[Individual]) -> Points:
        @torch.no_grad()
        def encode(shard: Sequence[Individual]) -> Points:
            moments = self.network["encoder"](self._convolve("down", self._tensor(self._pictures(shard))))
            return np.asarray(moments[:, : self._settings.latents].cpu().numpy())

        shards = self._fitted(
            lambda n: self._each(encode, (individuals[at : at + n] for at in range(0, len(individuals), n)))
        )
        return np.concatenate([np.empty((0, self._settings.latents), np.float32), *shards])

    def learn(
        self, newcomers: Sequence[Individual], elites: Sequence[Individual], rng: np.random.Generator
    ) -> tuple[Points, float | None]:
        return self.train(self._pictures(newcomers), rng) if newcomers else (self.describe([]), None)

    @one_thread()
    def train(self, pictures: NDArray[np.float32], rng: np.random.Generator) -> tuple[Points, float]:
        """One step of Adam on (n, size, size) pictures. Gives their descriptors before it, and the loss."""
        state = rng.bit_generator.state

        def attempt(shard: int) -> tuple[Points, float]:
            rng.bit_generator.state = state
            return self._find_gradients(pictures, shard, rng)

        result = self._fitted(attempt)
        self.adam.step()
        return result

    def _look(self, shard: Tensor) -> Tensor:
        """Every shard's activations wait for the backward pass. Short of memory, they are made again."""
        if self._bulk == _BULK[self.device.type]:
            return self._convolve("down", shard)
        return cast(Tensor, checkpoint(self._convolve, "down", shard, use_reentrant=False))

    def _find_gradients(
        self, pictures: NDArray[np.float32], shard: int, rng: np.random.Generator
    ) -> tuple[Points, float]:
        network, shards = self.network, torch.split(self._tensor(pictures), shard)
        down, up = list(network["down"].parameters()), list(network["up"].parameters())
        self.adam.zero_grad()

        encoded = self._each(self._look, shards)
        features = torch.cat([part.detach() for part in encoded]).requires_grad_()
        moments = network["encoder"](features)
        latents, divergence = draw(moments, rng)
        penalty = self._settings.beta * (divergence.sum() + self._settings.gamma * divergence.var())
        seeds = network["decoder"](latents)

        def decode(pair: tuple[Tensor, Tensor]) -> tuple[Tensor, ...]:
            seed = pair[0].requires_grad_()
            logits = self._convolve("up", seed)
            error = binary_cross_entropy_with_logits(logits, pair[1], reduction="sum") / len(pictures)
            return error.detach(), *torch.autograd.grad(error, [seed, *up])

        decoded = self._each(decode, zip(seeds.detach().split(shard), shards, strict=True))
        errors, seed_gradients, *up_gradients = zip(*decoded, strict=True)
        torch.autograd.backward([seeds, penalty], [torch.cat(seed_gradients), None])
        pairs = zip(encoded, torch.split(cast(Tensor, features.grad), shard), strict=True)
        down_gradients = zip(*self._each(lambda p: torch.autograd.grad(p[0], down, p[1]), pairs), strict=True)
        for weight, gradients in zip([*down, *up], [*down_gradients, *up_gradients], strict=True):
            weight.grad = torch.empty_like(weight).copy_(torch.stack(gradients).sum(dim=0))
        means = moments.detach()[:, : self._settings.latents].cpu().numpy()
        return means, (torch.stack(errors).sum() + penalty).item()

    @torch.no_grad()
    def reconstruct(self, individual: Individual) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        latents = self.send(self.describe([individual]))
        recalled = self._convolve("up", self.network["decoder"](latents)).sigmoid()
        return self._pictures([individual])[0], recalled[0, 0].cpu().numpy()
