"""A rule as the `params` of an entry: one kernel's letters, or a list of them."""

import json
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from reprlib import repr as short
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from leniarium.errors import InputError
from leniarium.lenia.rule import Core, Growth, Kernel, Rule
from leniarium.limits import MAX_KERNELS, MAX_RINGS

# `kn` and `gn` count from 1 into these.
CORES: tuple[Core, ...] = ("polynomial", "exponential", "step", "life")
GROWTHS: tuple[Growth, ...] = ("polynomial", "gaussian", "step")

_KEYS = ("R", "T", "b", "m", "s", "h", "r", "kn", "gn", "c")
_LETTERS = {"rings": "b", "mu": "m", "sigma": "s", "weight": "h", "radius": "r", "source": "c", "target": "c"}

_Model = TypeVar("_Model", bound=BaseModel)
_Choice = TypeVar("_Choice")


def parse_rule(text: str) -> Rule:
    """A rule as a person types it: `R=13 T=10 b=1/2,1 m=0.15 s=0.015`, or the JSON of `params`."""
    if text.lstrip().startswith(("{", "[")):
        try:
            params = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"the rule is not valid JSON: {error}") from None
        return read_params(params)
    before, *parts = re.split(r"\b([A-Za-z]+) *=", text)
    if before.strip() or not parts:
        raise InputError(f"expected a rule such as 'R=13 T=10 b=1 m=0.15 s=0.015', got {short(text)}")
    return read_params({key: value.strip(" ,;") for key, value in zip(parts[::2], parts[1::2], strict=True)})


def read_params(params: object, channels: int = 1) -> Rule:
    """`channels` places the kernels that have no `c`. R, T and `gn` come from the first kernel."""
    listed: list[Any] = params if isinstance(params, list) else [params]
    if not 1 <= len(listed) <= MAX_KERNELS:
        raise InputError(f"params has {len(listed)} kernels, and must have 1 to {MAX_KERNELS}")
    links = _usual_links(len(listed), channels)
    kernels = []
    for index, letters in enumerate(listed):
        try:
            kernels.append(_read_kernel(letters, links[index] if links else None))
        except InputError as error:
            raise InputError(f"kernel {index + 1}: {error}" if len(listed) > 1 else str(error)) from None
    first = listed[0]
    growth = _choice(first, "gn", GROWTHS)
    return _build(Rule, R=_number(first, "R"), T=_number(first, "T"), growth=growth, kernels=kernels)


def _read_kernel(letters: object, usual_link: tuple[int, int] | None) -> Kernel:
    if not isinstance(letters, dict):
        raise InputError(f"params must be an object or a list of objects, got {short(letters)}")
    if unknown := [key for key in letters if key not in _KEYS]:
        raise InputError(f"params has the unknown key {short(unknown[0])}; the keys are {', '.join(_KEYS)}")
    link = letters.get("c", usual_link)
    if link is None:
        raise InputError("c is missing, and the kernels do not divide evenly among the channels")
    if not isinstance(link, list | tuple) or len(link) != 2:
        raise InputError(f"c must be a source and a target channel, such as [0, 1], got {short(link)}")
    return _build(
        Kernel,
        rings=_rings(_required(letters, "b")),
        mu=_number(letters, "m"),
        sigma=_number(letters, "s"),
        core=_choice(letters, "kn", CORES),
        weight=to_number("h", letters.get("h", 1)),
        radius=to_number("r", letters.get("r", 1)),
        source=to_number("c", link[0]),
        target=to_number("c", link[1]),
    )


def _usual_links(kernels: int, channels: int) -> list[tuple[int, int]]:
    """Each channel's own kernels, then one for each ordered pair of channels if enough are left."""
    if kernels % channels:
        return []
    pairs = [(source, target) for source in range(channels) for target in range(channels) if source != target]
    between = pairs if kernels >= channels**2 else []
    own = (kernels - len(between)) // channels
    return [(channel, channel) for channel in range(channels) for _ in range(own)] + between


def _rings(heights: object) -> list[float]:
    if isinstance(heights, str):
        heights = heights.strip(" []").split(",", MAX_RINGS)
    listed = heights if isinstance(heights, list) else [heights]
    if not 1 <= len(listed) <= MAX_RINGS:
        raise InputError(f"b must have 1 to {MAX_RINGS} ring heights")
    return [to_number("b", height) for height in listed]


def _required(letters: Mapping[str, object], key: str) -> object:
    if key not in letters:
        raise InputError(f"params has no {key}")
    return letters[key]


def _number(letters: Mapping[str, object], key: str) -> float:
    return to_number(key, _required(letters, key))


def to_number(key: str, value: object) -> float:
    """A number, or the text of a number or a fraction."""
    try:
        if isinstance(value, str) and "/" in value:
            numerator, denominator = value.split("/")
            return int(numerator) / int(denominator)
        if isinstance(value, str | int | float) and not isinstance(value, bool):
            return float(value)
    except (ValueError, ArithmeticError):
        pass
    raise InputError(f"{key} must be a number, got {short(value)}")


def _choice(letters: Mapping[str, object], key: str, choices: Sequence[_Choice]) -> _Choice:
    number = to_number(key, letters.get(key, 1))
    if number not in range(1, len(choices) + 1):
        options = ", ".join(f"{index} ({choice})" for index, choice in enumerate(choices, 1))
        raise InputError(f"{key} must be one of {options}, got {number:g}")
    return choices[int(number) - 1]


def _build(model: type[_Model], **fields: object) -> _Model:
    """The model, or its first complaint under the letter that the file uses."""
    try:
        return model(**fields)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        if not error["loc"]:
            raise InputError(str(error["ctx"]["error"])) from None
        field = str(error["loc"][0])
        demand = error["msg"].removeprefix("Input ")
        raise InputError(f"{_LETTERS.get(field, field)} {demand}, got {error['input']:g}") from None


def write_params(rule: Rule) -> dict[str, Any] | list[dict[str, Any]]:
    """An object for classic Lenia, which all of Chan's programs load, and a list for anything else."""
    first = rule.kernels[0]
    classic = len(rule.kernels) == 1 and (first.weight, first.radius, first.source, first.target) == (
        1,
        1,
        0,
        0,
    )
    listed = []
    for kernel in rule.kernels:
        letters = {
            "R": _plain(rule.R),
            "T": _plain(rule.T),
            "b": ",".join(map(_fraction, kernel.rings)),
            "m": kernel.mu,
            "s": kernel.sigma,
            "kn": CORES.index(kernel.core) + 1,
            "gn": GROWTHS.index(rule.growth) + 1,
        }
        if classic:
            return letters
        link = [kernel.source, kernel.target]
        listed.append(letters | {"h": _plain(kernel.weight), "r": _plain(kernel.radius), "c": link})
    return listed


def _plain(number: float) -> float:
    """Whole numbers go out as integers, because Chan's programs count cells with R."""
    return int(number) if number == int(number) else number


@lru_cache(maxsize=1024)
def _fraction(height: float) -> str:
    """A fraction that reads back as exactly this float, and a simple one where there is one."""
    denominator = 2**6 * 3**2 * 5**3 * 7 * 11
    numerator = round(height * denominator)
    return str(
        Fraction(numerator, denominator) if numerator / denominator == height else Fraction(repr(height))
    )
