"""Chan's JSON: a list of entries, or the bare entries of a `found` file or the clipboard."""

import json
import re
from collections.abc import Iterator
from reprlib import repr as short
from typing import Any

import numpy as np

from leniarium.errors import InputError
from leniarium.lenia.formats import run_length
from leniarium.lenia.formats.allowance import Allowance
from leniarium.lenia.formats.params import read_params
from leniarium.lenia.pattern import Grid, Pattern, to_cells
from leniarium.lenia.rule import Rule
from leniarium.limits import MAX_CHANNELS, MAX_FILE_VALUES

_GAP = re.compile(r"[\s,]*")
_NAME = re.compile(r'"name"\s*:\s*"([^"\n]{1,80})"')
_ENCODED_ENTRY = re.compile(r"""\b(params|cells)\\*["']\s*:|;\s*cells\s*=""")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_DECODER = json.JSONDecoder(strict=False)


def read_entries(text: str, allowance: Allowance) -> list[Pattern]:
    if sum(map(text.count, ",[{")) > MAX_FILE_VALUES:
        raise InputError(f"the limit is {MAX_FILE_VALUES:,} JSON values in a file; split the file")
    found = []
    for number, start, entry in _scan(text):
        try:
            if not _is_heading(entry):
                found.append(_read_entry(entry, allowance))
        except InputError as error:
            name = entry.get("name") or entry.get("code") if isinstance(entry, dict) else None
            raise InputError(f"{_position(text, number, start, name)}: {error}") from None
    # Cells stay 8-bit until the whole file has passed, so a refused file costs a quarter of the memory.
    return [Pattern(rule, to_cells(grid), name, code) for rule, grid, name, code in found]


def _scan(text: str) -> Iterator[tuple[int, int, Any]]:
    """Each entry with its number and offset. They are decoded one by one, so that a fault has a place."""
    start = _skip(text, 0)
    enclosed = text.startswith("[", start)
    start = _skip(text, start + enclosed)
    number = 1
    while start < len(text) and not (enclosed and text[start] == "]"):
        try:
            entry, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            name = _NAME.search(text, start, error.pos)
            raise InputError(
                f"{_position(text, number, start, name and name[1])}: it is not valid JSON: {error}"
            ) from None
        except (RecursionError, ValueError):
            raise InputError(
                f"{_position(text, number, start)}: its JSON is nested too deeply, or a number is too long"
            ) from None
        yield number, start, entry
        start = _skip(text, end)
        number += 1
        if number > MAX_FILE_VALUES:
            raise InputError(f"the limit is {MAX_FILE_VALUES:,} JSON values in a file; split the file")
    if enclosed and start == len(text):
        raise InputError(f"the JSON list has no closing ']' after entry {number - 1}, so it may be cut short")
    if enclosed and (rest := _skip(text, start + 1)) < len(text):
        raise InputError(f"line {_line(text, rest)}: there is more text after the JSON list's closing ']'")


def _skip(text: str, start: int) -> int:
    gap = _GAP.match(text, start)
    return gap.end() if gap else start


def _line(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _position(text: str, number: int, start: int, name: object = None) -> str:
    named = f" {name[:80]!r}" if name and isinstance(name, str) else ""
    return f"entry {number}{named} (line {_line(text, start)})"


def _is_heading(entry: object) -> bool:
    if isinstance(entry, str) and _ENCODED_ENTRY.search(entry):
        raise InputError("it is a pattern inside a string, as when JSON is encoded twice; decode it once")
    if not isinstance(entry, dict):
        return isinstance(entry, str)
    return "params" not in entry and "cells" not in entry and _text(entry, "code").lstrip().startswith(">")


def _read_entry(entry: object, allowance: Allowance) -> tuple[Rule, Grid, str, str]:
    if not isinstance(entry, dict):
        raise InputError(f"expected an object with params and cells, got {short(entry)}")
    if "params" not in entry and ("kernels" in entry or "R" in entry):
        raise InputError(
            "it has no params. It looks like a pattern of Leniabreeder or of the Lenia tutorial, "
            "which use the same letters for a different rule"
        )
    for key in ("params", "cells"):
        if key not in entry:
            raise InputError(f"it has no {key}")
    params, cells = entry["params"], entry["cells"]
    texts = cells if isinstance(cells, list) else [cells]
    if not texts or not all(isinstance(text, str) for text in texts):
        raise InputError(f"cells must be run-length text, or a list of it, got {short(cells)}")

    several = isinstance(params, list) and len(params) > 1
    if several and len(texts) > MAX_CHANNELS:
        raise InputError(f"it has {len(texts)} channels, and the limit is {MAX_CHANNELS}")
    rule = read_params(params, len(texts) if several else 1)
    if not several and rule.channels == 1:
        texts = ["".join(texts)]
    if len(texts) != rule.channels:
        raise InputError(f"c in its kernels makes {rule.channels} channel(s), but cells has {len(texts)}")
    return rule, _read_cells(texts, allowance), _text(entry, "name"), _text(entry, "code")


def _read_cells(texts: list[str], allowance: Allowance) -> Grid:
    channels = [run_length.measure(text) for text in texts]
    height, width = max(runs.height for runs in channels), max(runs.width for runs in channels)
    allowance.spend(len(channels), height, width)
    grid = np.zeros((len(channels), height, width), np.uint8)
    for plane, runs in zip(grid, channels, strict=True):
        plane[: runs.height] = runs.expand(width)
    return grid


def _text(entry: dict[str, Any], key: str) -> str:
    value = entry.get(key)
    if isinstance(value, list) and len(value) == 1:
        value = value[0]  # Chan's program wraps the codes that it gives to unnamed finds
    if value is None:
        return ""
    if not isinstance(value, str | int | float) or _NOT_TEXT.search(str(value)):
        raise InputError(f"{key} must be text, got {short(value)}")
    return str(value)
