"""How far an engine's potentials fall short.

Tensor cores round toward zero as they add, so every product comes out a little small. The shortfall is tiny,
but it is the same at every step, and so acts as a shift in μ. Half a part in a million moves some of Chan's
animals by 1e-4 in 50 steps. It differs between cards, so it is measured.
"""

import numpy as np
import torch
from numpy.typing import NDArray

from leniarium.lenia.engines.cpu.world import tabulate
from leniarium.lenia.engines.device.engine import Engine
from leniarium.lenia.engines.device.laws import laws_of, layout_of
from leniarium.lenia.engines.device.pytorch import PyTorchEngine
from leniarium.lenia.rule import Kernel, Rule

PROBE = Rule(R=8, T=10, kernels=(Kernel(mu=0.15, sigma=0.03),))

_WORLDS = 6
_NUDGE = 1e-3  # of the gains, to see how the cells answer


def shortfall(engine: Engine, size: int, place: str) -> float:
    """As a share of the potential: the least-squares fit to one step of `PROBE`, against the reference."""
    table, rng = tabulate(PROBE, size), np.random.default_rng(0)
    laws = laws_of([table] * _WORLDS, layout_of(table, size), place)
    start = np.zeros((_WORLDS, 1, size, size), np.float32)
    for world, side in zip(start, np.linspace(size // 4, size, _WORLDS, dtype=int), strict=True):
        world[:, :side, :side] = 0.4 * rng.random((side, side))

    def step(engine: Engine, gain: float = 1) -> NDArray[np.float64]:
        cells = torch.tensor(start, device=place)
        engine.advance(cells, laws._replace(gains=engine.arrange(laws.gains * gain)), 1)
        return cells.double().cpu().numpy()

    reference = PyTorchEngine(PROBE.growth, compiled=False)
    answer = (step(reference, 1 + _NUDGE) - step(reference, 1 - _NUDGE)) / (2 * _NUDGE)
    return float(((step(reference) - step(engine)) * answer).sum() / (answer**2).sum())
