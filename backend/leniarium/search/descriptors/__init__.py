"""What lays out the archive. A descriptor's settings `build` its model, and only that loads PyTorch."""

from leniarium.search.descriptors.model import DivergedError, Model
from leniarium.search.descriptors.settings import (
    Autoencoder,
    FingerprintVae,
    Measures,
    Morphology,
    Pca,
    PictureVae,
    Projection,
)

Descriptor = PictureVae | FingerprintVae | Projection | Autoencoder | Pca | Measures | Morphology

__all__ = [
    "Autoencoder",
    "Descriptor",
    "DivergedError",
    "FingerprintVae",
    "Measures",
    "Model",
    "Morphology",
    "Pca",
    "PictureVae",
    "Projection",
]
