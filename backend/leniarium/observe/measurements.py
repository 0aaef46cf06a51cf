"""The measurements of a pattern, as plain data."""

from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

Category = Literal["dead", "animal", "non-animal"]
"""The automatic class, as in §3.3.4 of the thesis."""

Breeding = Literal["dividing", "emitting"]
Gait = Literal["still", "pulsing", "rotating", "gliding", "wandering", Breeding]


class Statistics(BaseModel):
    """Those of §2.2.2 of the thesis, taken on the final world."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    mass: float = Field(description="The mean cell of the world.")
    volume: float = Field(description="The share of cells that are active.")
    density: float = Field(description="Mass over volume.")
    centre: tuple[float, float] = Field(
        description="The circular mean (x, y), in cells. It means nothing for a texture that fills the world."
    )
    direction: tuple[float, float] = Field(description="The centre's last step (x, y), in cells.")
    asymmetry: float = Field(description="Mass right of the direction of travel less mass left, as a share.")


class Behaviour(BaseModel):
    """How a lasting animal lives, or how a pattern breeds."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    name: Gait
    speed: float = Field(description="The pace of its centre, in R per T steps.")
    period: float | None = Field(
        description="Of its pulse, turn or births, in units of T steps; null if it has none."
    )
    symmetry: int = Field(description="Its order of rotational symmetry; 1 is none, and 0 is a circle's.")
    radius: float = Field(description="Its radius of gyration, in R.")

    @property
    def breeds(self) -> bool:
        return self.name in get_args(Breeding)
