"""Write patterns as JSON that Chan's programs load."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from leniarium.lenia.files import replace_file
from leniarium.lenia.formats import run_length
from leniarium.lenia.formats.params import write_params
from leniarium.lenia.pattern import Pattern, to_grid

_ENCODER = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, allow_nan=False)


def write_patterns(
    path: str | os.PathLike[str], patterns: Iterable[Pattern], provenance: Mapping[str, Any] | None = None
) -> None:
    """Write `format_patterns` to a file. If that fails, a file that was there stays as it was."""
    replace_file(Path(path), map(str.encode, stream_patterns(patterns, provenance)))


def format_patterns(patterns: Iterable[Pattern], provenance: Mapping[str, Any] | None = None) -> str:
    """A JSON list with one entry a line. Cells are rounded to 8 bits.

    The provenance is an extra key of the first entry, which other readers pass over.
    With no patterns, it goes on a heading.
    """
    return "".join(stream_patterns(patterns, provenance))


def stream_patterns(
    patterns: Iterable[Pattern], provenance: Mapping[str, Any] | None = None
) -> Iterator[str]:
    """The text of `format_patterns` an entry at a time, for exports too large to hold."""
    extra = {"provenance": dict(provenance)} if provenance else {}
    remaining = iter(patterns)
    if (first := next(remaining, None)) is not None:
        yield "[" + _format_entry(first, extra)
    else:
        yield "[" + (
            _ENCODER.encode({"code": ">1", "name": "No patterns", "cname": ""} | extra) if extra else ""
        )
    for pattern in remaining:
        yield ",\n" + _format_entry(pattern, {})
    yield "]\n"


def format_clipboard(pattern: Pattern) -> str:
    """Text to paste into Chan's Python program, or to add as a line of one of its `found` files."""
    return _format_entry(pattern, {}) + ","


def _format_entry(pattern: Pattern, extra: dict[str, Any]) -> str:
    # Without the tilde, Chan's program rescales the pattern to the R that it has in use.
    code = "~" + pattern.code.removeprefix("~")
    fields = {"code": code, "name": pattern.name, "cname": "", "params": write_params(pattern.rule)} | extra
    # Run-length text needs no escapes, and it is most of the file, so it goes round the JSON encoder.
    cells = ",".join(f'"{run_length.encode(plane)}"' for plane in to_grid(pattern.cells))
    if pattern.rule.channels > 1:
        cells = f"[{cells}]"
    return f'{_ENCODER.encode(fields).removesuffix("}")},"cells":{cells}}}'
