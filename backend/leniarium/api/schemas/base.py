"""The base classes and field types that the other schemas share."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from leniarium.limits import MAX_ID, MAX_NAME, MAX_NOTE


class Reply(BaseModel):
    """What the API sends. Every field is always present."""

    model_config = ConfigDict(
        allow_inf_nan=False, validate_by_name=True, json_schema_serialization_defaults_required=True
    )


class Body(BaseModel):
    """What the API takes. A misspelt field is refused."""

    model_config = ConfigDict(allow_inf_nan=False, extra="forbid")


class Problem(Reply):
    detail: str = Field(description="The cause, in words for a person.")


def _storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("text cannot hold the NUL character")
    return text


Id = Annotated[int, Field(ge=1, le=MAX_ID, strict=True)]
Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_storable)]
Note = Annotated[str, Field(max_length=MAX_NOTE), AfterValidator(_storable)]
DataUrl = Annotated[str, Field(description="A WebP picture as a data: URL.")]
