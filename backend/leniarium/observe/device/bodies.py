"""The largest body's share of the mass, by flooding: a body grows by all the active cells within the gap."""

import torch
from torch import Tensor

from leniarium.lenia.engines.device.laws import distances
from leniarium.lenia.engines.device.transforms import backward, forward
from leniarium.observe.bodies import ACTIVE

EXACT_FROM = 0.75
"""Every test for one body asks for more than this. Below it, a share may be that of a smaller body."""

_WAVES = 3  # between two looks at whether the flood has stopped, each of which waits for the device


def _mass(planes: Tensor) -> Tensor:
    return planes.sum(dim=(1, 2), dtype=torch.float64)


def _around(planes: Tensor, discs: Tensor) -> Tensor:
    """Each cell's sum over the disc around it."""
    return backward(forward(planes) * discs)


def _densest_body(planes: Tensor, discs: Tensor) -> Tensor:
    active = planes > 0
    seeds = (_around(planes, discs) * active).flatten(1).argmax(dim=1, keepdim=True)
    body = torch.zeros_like(active).flatten(1).scatter_(1, seeds, True).view_as(active)
    rows, reached = torch.arange(len(body), device=body.device), body
    while len(rows):
        for _ in range(_WAVES):
            before, reached = reached, active & (_around(reached.float(), discs) > 0.5)
        body[rows] = reached
        growing = (reached != before).flatten(1).any(dim=1).nonzero()[:, 0]
        rows, reached, active, discs = rows[growing], reached[growing], active[growing], discs[growing]
    return body


def unities_of(planes: Tensor, gaps: Tensor) -> Tensor:
    """`find_bodies`' share for each of (planes, size, size), whose life keeps a gap from wrapping around."""
    squares = distances(planes.shape[-1], planes.device) ** 2
    discs = forward((squares[:, None] + squares <= gaps[:, None, None] ** 2).float()).real / len(squares) ** 2
    left = planes * (planes >= ACTIVE)
    total = _mass(left)
    largest, rows = torch.zeros_like(total), total.nonzero()[:, 0]
    while len(rows):
        body = left[rows] * _densest_body(left[rows], discs[rows])
        largest[rows] = torch.maximum(largest[rows], _mass(body))
        left[rows] -= body
        rows = rows[_mass(left[rows]) >= EXACT_FROM * total[rows]]
    return (largest / total.clamp(min=ACTIVE)).float()
