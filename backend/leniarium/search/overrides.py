"""Changes to a preset, as a request or a study file gives them."""

import json
from typing import Annotated, Any

from pydantic import AfterValidator


def _plain_json(overrides: dict[str, Any]) -> dict[str, Any]:
    try:
        json.dumps(overrides, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, TypeError, RecursionError):
        raise ValueError(
            "a setting cannot be NaN, infinity, a date, a lone surrogate or endlessly nested"
        ) from None
    return overrides


Overrides = Annotated[dict[str, Any], AfterValidator(_plain_json)]
