"""Where an installation keeps its data, read from `LENIARIUM_*` variables."""

import os
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from leniarium.errors import InputError

PREFIX = "LENIARIUM_"


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, frozen=True)

    data_dir: Path = Field(default_factory=lambda: user_data_path("leniarium", appauthor=False))
    database_url: str | None = Field(None, repr=False)
    """PostgreSQL. Without it, a SQLite file in the data folder."""
    broker_url: str | None = Field(None, repr=False)
    """Redis. Without it, another SQLite file in the data folder."""
    token: str | None = Field(None, repr=False)
    catalogue: Path | None = None
    host: str = "127.0.0.1"
    """The address that the API listens on."""

    slice_seconds: float = Field(2.0, ge=0, le=600)
    """The least work between two commits of a run. With 0, every round is committed."""
    lease_seconds: float = Field(15.0, ge=1, le=30)
    """How long a silent worker keeps its run."""
    grace_seconds: float = Field(3600.0, ge=0)
    """How long a displaced elite is kept, since someone may be looking at it."""
    min_free_mb: int = Field(100, ge=0)
    """Runs stop when SQLite's disk has less room than this, so that labels can still be saved."""

    @field_validator("data_dir")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().absolute()

    def environment(self) -> dict[str, str]:
        """Variables under which a child process reads this same configuration."""
        values = self.model_dump(exclude_none=True)
        return {**os.environ, **{PREFIX + name.upper(): str(value) for name, value in values.items()}}


def load_config(**options: Any) -> Config:
    """The configuration, with its data folder made. Options that are not None beat the variables."""
    try:
        config = Config(**{name: value for name, value in options.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{PREFIX}{str(problem['loc'][0]).upper()}: {problem['msg']}") from None
    try:
        config.data_dir.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot use {config.data_dir} as the data folder: {error.strerror}") from None
    return config
