"""The descriptors' settings, apart from their models so that reading settings loads no PyTorch."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import Field, field_validator

from leniarium.limits import MAX_DIMENSIONS
from leniarium.search.descriptors.handcrafted import Handcrafted, Measure, measures_of
from leniarium.search.descriptors.model import Model
from leniarium.search.descriptors.reduction import Reading
from leniarium.search.morphology import MORPHOLOGY, SPAN, morphology_of
from leniarium.search.part import Part

if TYPE_CHECKING:
    from leniarium.search.descriptors.picture_vae import PictureModel

Latents = Annotated[int, Field(ge=2, le=MAX_DIMENSIONS, description="The numbers in a descriptor.")]
Beta = Annotated[float, Field(ge=0, le=1000, title="β", description="The weight of the KL divergence.")]
Rate = Annotated[float, Field(gt=0, le=1e6, description="Adam's learning rate.")]
Reads = Annotated[
    Reading, Field(description="The middle 6 R of the grown world in 32 × 32 pixels, or its fingerprint.")
]
Bounds = list[tuple[float, float]]


class Latent(Part):
    """A descriptor whose numbers have no names and no known range."""

    latents: Latents = 8
    bounds: ClassVar[None] = None


class PictureVae(Latent):
    """The thesis's convolutional VAE of the centred final world."""

    kind: Literal["picture-vae"] = "picture-vae"
    reads: ClassVar[str] = "worlds"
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


class FingerprintVae(Latent):
    """A VAE of fingerprints: blind to position, rotation, mirroring and phase, and aware of speed."""

    kind: Literal["fingerprint-vae"] = "fingerprint-vae"
    reads: ClassVar[str] = "fingerprints"
    beta: Beta = 0.01
    rate: Rate = 2e-3

    def build(self, size: int, seed: int, device: str) -> Model:
        from leniarium.search.descriptors.fingerprint_vae import FingerprintModel

        return FingerprintModel(self, seed, device)


class Projection(Latent):
    """A fixed random projection of fingerprints: the control for a learned descriptor."""

    kind: Literal["projection"] = "projection"
    reads: ClassVar[str] = "fingerprints"

    def build(self, size: int, seed: int, device: str) -> Model:
        from leniarium.search.descriptors.projection import ProjectionModel

        return ProjectionModel(self.latents, seed)


class Autoencoder(Latent):
    """A plain dense autoencoder. As in AURORA, it trains on the archive at each rebuild."""

    kind: Literal["autoencoder"] = "autoencoder"
    reads: Reads = "pictures"
    rate: Rate = 2e-3
    training_steps: int = Field(300, ge=1, le=100_000, description="Steps of Adam each time that it trains.")

    def build(self, size: int, seed: int, device: str) -> Model:
        from leniarium.search.descriptors.autoencoder import AutoencoderModel

        return AutoencoderModel(self, seed, device)


class Pca(Latent):
    """Principal components. As in AURORA, they are fitted to the archive at each rebuild."""

    kind: Literal["pca"] = "pca"
    reads: Reads = "pictures"

    def build(self, size: int, seed: int, device: str) -> Model:
        from leniarium.search.descriptors.pca import PcaModel

        return PcaModel(self.reads, self.latents)


class Measures(Part):
    """Handcrafted statistics of the grown world, each scaled to [0, 1]."""

    kind: Literal["statistics"] = "statistics"
    reads: ClassVar[str] = "measurements"
    measures: tuple[Measure, ...] = Field(
        ("mass", "volume", "density", "asymmetry"),
        min_length=1,
        description="The descriptor has one number for each.",
    )

    @field_validator("measures")
    @classmethod
    def _once_each(cls, measures: tuple[Measure, ...]) -> tuple[Measure, ...]:
        if len(set(measures)) < len(measures):
            raise ValueError("name each measure once")
        return measures

    @property
    def bounds(self) -> Bounds:
        return [(0, 1)] * len(self.measures)

    def build(self, size: int, seed: int, device: str) -> Model:
        return Handcrafted(partial(measures_of, self.measures))


class Morphology(Part):
    """A body's size, mass and complexity, each scaled to [0, 3] as in Lehman and Stanley."""

    kind: Literal["morphology"] = "morphology"
    reads: ClassVar[str] = "measurements"
    bounds: ClassVar[Bounds] = [(0, SPAN)] * len(MORPHOLOGY)

    def build(self, size: int, seed: int, device: str) -> Model:
        return Handcrafted(morphology_of)
