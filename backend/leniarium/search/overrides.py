"""Changes to a preset, as a request or a study file gives them."""

import json
from typing import Annotated, Any

from pydantic import AfterValidator

from leniarium.limits import MAX_SETTINGS_BYTES


def _plain_json(overrides: dict[str, Any]) -> dict[str, Any]:
    try:
        data = json.dumps(overrides, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, TypeError, RecursionError):
        raise ValueError(
            "a setting cannot be NaN, infinity, a date, a lone surrogate or endlessly nested"
        ) from None
    if len(data) > MAX_SETTINGS_BYTES:
        raise ValueError(f"they are longer than the limit of {MAX_SETTINGS_BYTES:,} bytes for settings")
    return overrides


Overrides = Annotated[dict[str, Any], AfterValidator(_plain_json)]
