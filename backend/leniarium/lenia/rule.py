"""A Lenia rule as plain data: a list of kernels over channels."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from leniarium.limits import MAX_CHANNELS, MAX_KERNELS, MAX_RADIUS, MAX_RINGS

Core = Literal["polynomial", "exponential", "step", "life"]
Growth = Literal["polynomial", "gaussian", "step"]
Channel = Annotated[int, Field(ge=0, lt=MAX_CHANNELS)]


class Kernel(BaseModel):
    """Concentric rings that sense one channel, and the growth that they drive in another."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    rings: tuple[Annotated[float, Field(ge=0, le=1000)], ...] = Field(
        (1.0,), min_length=1, max_length=MAX_RINGS, description="Ring heights, from the centre out."
    )
    mu: float = Field(ge=-10, le=10, description="The potential at which growth peaks.")
    sigma: float = Field(ge=1e-6, le=10, description="The width of the growth peak.")
    core: Core = Field("polynomial", description="The cross-section of each ring.")
    weight: float = Field(1.0, ge=0, le=1000, description="Its share of the target channel's growth.")
    radius: float = Field(1.0, ge=0.001, le=4, description="Its radius, as a share of R.")
    source: Channel = 0
    target: Channel = 0


class Rule(BaseModel):
    """Classic Lenia is a rule of one kernel."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    R: float = Field(ge=1, le=MAX_RADIUS, description="Cells in a kernel radius.")
    T: float = Field(ge=0.01, le=1e6, description="Steps in a unit of time.")
    growth: Growth = "polynomial"
    kernels: tuple[Kernel, ...] = Field(min_length=1, max_length=MAX_KERNELS)

    @model_validator(mode="after")
    def _reach_is_bounded(self) -> Self:
        if self.reach > MAX_RADIUS:
            raise ValueError(f"a kernel reaches {self.reach:g} cells, and the limit is {MAX_RADIUS}")
        return self

    @property
    def channels(self) -> int:
        return 1 + max([max(kernel.source, kernel.target) for kernel in self.kernels])

    @property
    def reach(self) -> float:
        """The radius of the widest kernel, in cells."""
        return self.R * max([kernel.radius for kernel in self.kernels])
