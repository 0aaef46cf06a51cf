"""The lines of Chan's web version: `R=13;k=quad4(1/2,1);d=gaus(0.15,0.015)*0.1;cells=(zip)…`."""

import io
import re
from reprlib import repr as short
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from leniarium.errors import InputError
from leniarium.lenia.formats.allowance import Allowance, check_sides
from leniarium.lenia.formats.params import read_params, to_number
from leniarium.lenia.pattern import Cells, Pattern
from leniarium.lenia.rule import Rule
from leniarium.limits import MAX_WORLD

_LINE = re.compile(
    r"R=(?P<R>[^;]+);"
    r"k=(?P<core>[^(;]+)(?:\((?P<rings>[^)]*)\))?(?P<valleys>\([^)]*\))?;"
    r"d=(?P<growth>[^(;]+)\((?P<m>[^,]+),(?P<s>[^)]+)\)\*(?P<dt>[^;+]+)(?P<unclipped>\+)?;"
    r"cells=(?P<packing>\(zip2?\))?(?P<cells>[^;]+);?"
)
_SPACES = dict.fromkeys(map(ord, " \t\r\n"))
_CORES = {"quad4": 1, "bump4": 2, "stpz": 3, "stpz1/4": 3, "life": 4}
_GROWTHS = {"quad4": 1, "gaus": 2, "stpz": 3}

# A cell is in hundredths: `0`, `1` when it is full, and otherwise the character 191 + v.
_HUNDREDTHS = {"0": 0, "1": 100} | {chr(191 + value): value for value in range(1, 101)}
_STRETCH = re.compile(r"(?:([0-9]{1,4}|[À-ģ][01À-ģ]?|)\.)?([01À-ģ]*)")
_TO_BYTES = str.maketrans(_HUNDREDTHS)

_Row = NDArray[np.uint8] | NDArray[np.float64]  # in hundredths


def read_web_lines(text: str, allowance: Allowance) -> list[Pattern]:
    found = []
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        try:
            if line.strip():
                found.append(_read_line(normalize("NFC", line).translate(_SPACES), allowance))
        except InputError as error:
            raise InputError(
                f"line {number} ({line.partition(';cells')[0].strip()[:60]!r}): {error}"
            ) from None
    # Rows are padded only once the whole file has passed, so a refused file costs little memory.
    return [Pattern(rule, _assemble(rows, scale)) for rule, rows, scale in found]


def _read_line(line: str, allowance: Allowance) -> tuple[Rule, list[_Row], int]:
    parts = _LINE.fullmatch(line)
    if not parts:
        raise InputError("expected a line such as R=13;k=quad4(1/2,1);d=gaus(0.15,0.015)*0.1;cells=(zip)…")
    rule = _read_rule(parts)
    scale = 2 if parts["packing"] == "(zip2)" else 1
    check_sides(parts["cells"].count("/") + 1, 1)
    rows = list(map(_unzip_row if parts["packing"] else _plain_row, parts["cells"].split("/")))
    allowance.spend(1, len(rows) * scale, max(1, *map(len, rows)) * scale)
    return rule, rows, scale


def _read_rule(parts: re.Match[str]) -> Rule:
    if parts["valleys"] or parts["unclipped"]:
        raise InputError("Leniarium has no kernels with valleys, and no worlds without clipping")
    for part, known in (("core", _CORES), ("growth", _GROWTHS)):
        if parts[part] not in known:
            raise InputError(f"the {part} must be one of {', '.join(known)}, got {short(parts[part])}")
    dt = to_number("the time step", parts["dt"])
    if not 1e-6 <= dt <= 100:
        raise InputError(f"the time step must lie between 1e-6 and 100, got {dt:g}")
    # The line holds 1/T to six decimals, so 0.333333 means that T is 3.
    whole = max(1, round(1 / dt))
    return read_params(
        {key: parts[key] for key in "Rms"}
        | {
            "T": whole if abs(1 / whole - dt) <= 5e-7 else 1 / dt,
            "b": parts["rings"] or "1",
            "kn": _CORES[parts["core"]],
            "gn": _GROWTHS[parts["growth"]],
        }
    )


def _assemble(rows: list[_Row], scale: int) -> Cells:
    cells = np.zeros((1, len(rows), max(1, *map(len, rows))), np.float32)
    for cell_row, row in zip(cells[0], rows, strict=True):
        cell_row[: len(row)] = row / 100
    return cells.repeat(scale, 1).repeat(scale, 2)


def _unzip_row(text: str) -> _Row:
    row = b""
    for stretch in text.split("-", MAX_WORLD):
        parts = _STRETCH.fullmatch(stretch)
        if not parts:
            raise InputError(f"the cells are not in the web version's format, at {short(stretch)}")
        row += bytes(_zeros(parts[1])) + parts[2].translate(_TO_BYTES).encode("ascii")
        check_sides(1, len(row))
    return np.frombuffer(row, np.uint8)


def _zeros(count: str | None) -> int:
    """The zeros that open a stretch. The count is in decimal, or in base 100 as cells are; 1 is left out."""
    if not count:
        return 0 if count is None else 1
    if count.isdigit():
        return int(count)
    return sum(_HUNDREDTHS[figure] * 100**power for power, figure in enumerate(reversed(count)))


def _plain_row(text: str) -> _Row:
    check_sides(1, text.count(",") + 1)
    values = [to_number("a cell", field or 0) for field in text.split(",")]
    if not all(0 <= value <= 1 for value in values):
        raise InputError(f"cells must lie in [0, 1], got {short(text)}")
    return np.array([100 * value for value in values])
