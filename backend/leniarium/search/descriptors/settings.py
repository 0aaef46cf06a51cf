"""The descriptors' settings, apart from their models so that reading settings loads no PyTorch."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from leniarium.search.descriptors.model import Model
from leniarium.search.part import Part

if TYPE_CHECKING:
    from leniarium.search.descriptors.picture_vae import PictureModel

Latents = Annotated[int, Field(ge=2, le=64, description="The numbers in a descriptor.")]
Beta = Annotated[float, Field(ge=0, le=1000, title="β", description="The weight of the KL divergence.")]
Rate = Annotated[float, Field(gt=0, le=1e6, description="Adam's learning rate.")]


class PictureVae(Part):
    """The thesis's convolutional VAE of the centred final world."""

    kind: Literal["picture-vae"] = "picture-vae"
    latents: Latents = 8
    beta: Beta = 5
    gamma: float = Field(
        1, ge=0, le=1000, title="γ", description="The weight of the variance among the latents' KL."
    )
    rate: Rate = 1e-3
    bfloat16: bool = Field(
        True, title="bfloat16", description="Convolve in bfloat16 where the hardware has it."
    )

    def build(self, size: int, seed: int, device: str) -> "PictureModel":
        from leniarium.search.descriptors.picture_vae import PictureModel

        return PictureModel(self, size, seed, device)


class FingerprintVae(Part):
    """A VAE of fingerprints: blind to position, rotation, mirroring and phase, and aware of speed."""

    kind: Literal["fingerprint-vae"] = "fingerprint-vae"
    latents: Latents = 8
    beta: Beta = 0.01
    rate: Rate = 2e-3

    def build(self, size: int, seed: int, device: str) -> Model:
        from leniarium.search.descriptors.fingerprint_vae import FingerprintModel

        return FingerprintModel(self, seed)


class Projection(Part):
    """A fixed random projection of fingerprints: the control for a learned descriptor."""

    kind: Literal["projection"] = "projection"
    latents: Latents = 8

    def build(self, size: int, seed: int, device: str) -> Model:
        from leniarium.search.descriptors.projection import ProjectionModel

        return ProjectionModel(self.latents, seed)
