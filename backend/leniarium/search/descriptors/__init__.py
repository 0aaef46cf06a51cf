"""What lays out the archive. A descriptor's settings `build` its model, and only that loads PyTorch."""

from leniarium.search.descriptors.model import DivergedError, Model
from leniarium.search.descriptors.settings import FingerprintVae, PictureVae, Projection

Descriptor = PictureVae | FingerprintVae | Projection

__all__ = ["Descriptor", "DivergedError", "FingerprintVae", "Model", "PictureVae", "Projection"]
