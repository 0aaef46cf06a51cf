"""The settings of the ways to evaluate a candidate. `evaluation` carries them out."""

from typing import Literal

from pydantic import Field

from leniarium.limits import MAX_CHANNELS, MAX_KERNELS
from leniarium.search.part import Part


class Plain(Part):
    """Step every candidate to the end, and offer the archive whatever it has become."""

    kind: Literal["plain"] = "plain"


class Screen(Part):
    """Drop early what dies, spreads, splits or keeps growing. The single bodies left are not verified."""

    kind: Literal["screen"] = "screen"


class Ladder(Part):
    """Drop early what dies, spreads or is already known, and verify the rest as lasting animals."""

    kind: Literal["ladder"] = "ladder"
    novelty: float = Field(
        0.95, ge=0, le=10, description="How far a newcomer must lie from every elite, in form radii."
    )
    spacing: float = Field(
        0.85, ge=0, le=10, description="The same, by the census's fingerprint and not the reweighted one."
    )
    haste: float = Field(
        0.9, ge=0, le=1, description="A growing candidate is dropped within this share of those distances."
    )
    copies: int = Field(
        1, ge=1, le=4, description="Turned copies that must last. An animal whose mass wavers needs four."
    )
    retries: int = Field(
        1, ge=0, le=10, description="Further tries, with σ adjusted, for what dies or spreads."
    )
    kernels: int = Field(1, ge=1, le=MAX_KERNELS, description="The fewest kernels that an animal must need.")
    channels: int = Field(
        1, ge=1, le=MAX_CHANNELS, description="The fewest coupled channels, none empty and none a copy."
    )
    broods: bool = Field(False, description="Also keep patterns that divide or emit gliders.")


Trial = Plain | Ladder | Screen
