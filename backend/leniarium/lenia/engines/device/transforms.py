"""The FFT of a batch of square planes.

A library may take another path for a lone plane, as MKL does, and round it differently. A world must not
depend on what shares its batch, so a lone plane goes with a copy of itself.
"""

import torch
from torch import Tensor


def _never_alone(planes: Tensor) -> Tensor:
    return torch.cat([planes, planes]) if planes.shape[:-2].numel() == 1 else planes


def forward(planes: Tensor) -> Tensor:
    spectra: Tensor = torch.fft.rfft2(_never_alone(planes))
    return spectra[: len(planes)]


def backward(spectra: Tensor) -> Tensor:
    """It leaves the planes size² times too large, which saves a pass over them."""
    size = spectra.shape[-2]
    planes: Tensor = torch.fft.irfft2(_never_alone(spectra), s=(size, size), norm="forward")
    return planes[: len(spectra)]
