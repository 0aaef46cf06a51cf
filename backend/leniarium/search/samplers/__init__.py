"""Where individuals without parents come from. A sampler has `sample(rng, size) -> Genome`."""

from leniarium.search.samplers.cppns import CppnSampler
from leniarium.search.samplers.noise import NoiseSampler
from leniarium.search.samplers.patches import PatchSampler

Sampler = NoiseSampler | PatchSampler | CppnSampler

__all__ = ["CppnSampler", "NoiseSampler", "PatchSampler", "Sampler"]
