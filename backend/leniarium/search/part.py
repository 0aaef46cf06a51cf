"""The base of every group of settings."""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _truths_are_not_numbers(cls, values: Any) -> Any:
        """pydantic would read `true` as 1."""
        for name, field in cls.model_fields.items() if isinstance(values, dict) else ():
            if isinstance(values.get(name), bool) and field.annotation is not bool:
                raise ValueError(f"setting {name} cannot be true or false")
        return values
