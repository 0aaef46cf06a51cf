"""Presets are the TOML files in this folder. One that names a `preset` starts from that one's settings."""

import difflib
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from importlib.resources import files
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from leniarium.errors import InputError
from leniarium.limits import MAX_SETTINGS_BYTES
from leniarium.search.settings import Settings

_FIRST = ("discover", "quick")
_DEPTH = 4


def preset_names() -> list[str]:
    names = {
        file.name.removesuffix(".toml") for file in files(__name__).iterdir() if file.name.endswith(".toml")
    }
    return [*_FIRST, *sorted(names - {*_FIRST})]


def load_settings(
    preset: str, overrides: Mapping[str, Any] | None = None, *more: Mapping[str, Any]
) -> Settings:
    """A preset's settings. Keys of `overrides` may be nested or dotted. `more` of them apply in turn."""
    *earlier, last = overrides or {}, *more
    return override_settings(reduce(_merge, earlier, _preset(preset)), last)


def override_settings(base: Mapping[str, Any], overrides: Mapping[str, Any] | None = None) -> Settings:
    """`base` is a tree of settings, such as a run stores."""
    try:
        return Settings.model_validate(_merge(base, overrides or {}))
    except ValidationError as error:
        raise InputError("; ".join(_explain(dict(fault)) for fault in error.errors()[:5])) from None


def read_settings(path: str | Path, overrides: Mapping[str, Any] | None = None) -> Settings:
    """The settings in a TOML file."""
    return override_settings(_inherit(read_toml(path)), overrides)


def read_toml(path: str | Path) -> dict[str, Any]:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_SETTINGS_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read settings from {path}: {error.strerror}") from None
    return parse_toml(data, str(path))


def parse_toml(data: bytes, source: str) -> dict[str, Any]:
    if len(data) > MAX_SETTINGS_BYTES:
        raise InputError(f"{source} is longer than the limit of {MAX_SETTINGS_BYTES:,} bytes for settings")
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"cannot read settings from {source} as UTF-8 TOML: {error}") from None


def parse_overrides(assignments: Iterable[str]) -> dict[str, Any]:
    """From KEY=VALUE texts. A value is TOML, `none`, or else plain text."""
    overrides: dict[str, Any] = {}
    for assignment in assignments:
        key, equals, text = (part.strip() for part in assignment.partition("="))
        if not key or not equals:
            raise InputError(f"expected KEY=VALUE, such as population=200, got {assignment!r}")
        try:
            overrides[key] = None if text.lower() in ("none", "null") else tomllib.loads(f"v = {text}")["v"]
        except (tomllib.TOMLDecodeError, RecursionError):
            overrides[key] = text
    return overrides


def _preset(name: str) -> dict[str, Any]:
    if name not in (names := preset_names()):
        raise InputError(
            f"there is no preset {name[:80]!r}{_hint(name, names)}; the presets are {', '.join(names)}"
        )
    return _inherit(tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8")))


def _inherit(tree: dict[str, Any]) -> dict[str, Any]:
    base = _preset(str(tree.pop("preset")).strip()) if "preset" in tree else {}
    return _merge(base, tree)


def _merge(base: Mapping[str, Any], changes: Mapping[str, Any], depth: int = 0) -> dict[str, Any]:
    """A part whose `kind` changes starts afresh, since its other settings belong to the old kind."""
    if depth > _DEPTH:
        raise InputError(f"settings nest at most {_DEPTH} deep")
    merged = dict(base)
    for dotted, value in sorted(changes.items(), key=lambda change: not change[0].endswith("kind")):
        key, _, rest = (part.strip() for part in dotted.partition("."))
        if rest or isinstance(value, Mapping):
            old = merged.get(key, {"kind": kind} if (kind := _default_kind(key)) else {})
            value = _merge(
                old if isinstance(old, Mapping) else {}, {rest: value} if rest else value, depth + 1
            )
        elif key == "kind":
            value = value.strip() if isinstance(value, str) else value
            merged = merged if merged.get(key) == value else {}
        merged[key] = value
    return merged


def _default_kind(name: str) -> str | None:
    return (
        getattr(Settings.model_fields[name].default, "kind", None) if name in Settings.model_fields else None
    )


def _explain(fault: dict[str, Any]) -> str:
    place = [str(step) for step in fault["loc"]]
    if len(place) > 2 and _default_kind(place[0]):
        del place[1]  # pydantic names the kind too
    name = ".".join(place)[:80]
    if fault["type"] == "extra_forbidden":
        return f"there is no setting {name!r}{_hint(name, set(_names(Settings)) - {name})}"
    if not place:
        return str(fault["msg"]).removeprefix("Value error, ")
    return f"setting {name}: {fault['msg']}, got {fault['input']!r:.80}"


def _names(model: type[BaseModel], prefix: str = "") -> Iterator[str]:
    for name, field in model.model_fields.items():
        yield prefix + name
        for part in get_args(field.annotation) or [field.annotation]:
            if isinstance(part, type) and issubclass(part, BaseModel):
                yield from _names(part, f"{name}.")


def _hint(name: str, names: Iterable[str]) -> str:
    matches = difflib.get_close_matches(name[:80], sorted(names), n=1, cutoff=0.5)
    return f" (did you mean {matches[0]!r}?)" if matches else ""
