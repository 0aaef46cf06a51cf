"""What the networks share: seeded weights, Adam, sampling, and state as plain arrays."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from leniarium.search.descriptors.model import Arrays

_HIDDEN = 96


@contextmanager
def one_thread() -> Iterator[None]:
    """PyTorch's sums depend on how many threads share them, and an archive must not."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def dense(inputs: int, outputs: int) -> nn.Module:
    """Either half of a small autoencoder."""
    return nn.Sequential(nn.Linear(inputs, _HIDDEN), nn.SiLU(), nn.Linear(_HIDDEN, outputs))


def draw(moments: Tensor, rng: np.random.Generator) -> tuple[Tensor, Tensor]:
    """From the encoder's means and log variances: sampled latents, and each one's mean KL divergence."""
    mean, log_variance = moments.chunk(2, dim=1)
    log_variance = log_variance.clamp(-20, 10)
    noise = torch.from_numpy(rng.standard_normal(mean.shape, np.float32)).to(mean.device)
    divergence = (log_variance.exp() + mean**2 - log_variance - 1).mean(dim=0) / 2
    return mean + noise * (log_variance / 2).exp(), divergence


class Trained:
    """A network and its optimiser."""

    def __init__(
        self, build: Callable[[], nn.ModuleDict], seed: int, rate: float, device: str = "cpu"
    ) -> None:
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            self.network = build().to(device)
        self.device = torch.device(device)
        self.adam = torch.optim.Adam(self.network.parameters(), rate, weight_decay=1e-5, fused=True)

    def send(self, rows: NDArray[np.float32]) -> Tensor:
        return torch.from_numpy(rows).to(self.device)

    def state(self) -> Arrays:
        tensors = {f"weights/{name}": value for name, value in self.network.state_dict().items()}
        for index, moments in self.adam.state_dict()["state"].items():
            tensors |= {f"adam/{index}/{name}": value for name, value in moments.items()}
        return {name: tensor.cpu().numpy() for name, tensor in tensors.items()}

    def load(self, state: Arrays) -> None:
        weights, adam, parameters = {}, self.adam.state_dict(), list(self.network.parameters())
        for key, array in state.items():
            value = torch.tensor(array)
            match key.split("/"):
                case "weights", name:
                    weights[name] = value
                case "adam", index, name:
                    # Fused Adam reads a weight's moments in the weight's own memory order.
                    value = torch.empty_like(parameters[int(index)]).copy_(value) if value.ndim else value
                    adam["state"].setdefault(int(index), {})[name] = value
        self.network.load_state_dict(weights)
        self.adam.load_state_dict(adam)
