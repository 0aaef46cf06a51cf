"""Read patterns in any format, which is told from the content and never from a file's name."""

import json
import os
import re
import warnings
from pathlib import Path

from numpy.lib.format import MAGIC_PREFIX

from leniarium.errors import InputError
from leniarium.lenia.formats.allowance import Allowance
from leniarium.lenia.formats.entries import read_entries
from leniarium.lenia.formats.grids import read_npy, read_table
from leniarium.lenia.formats.web import read_web_lines
from leniarium.lenia.pattern import Cells, Pattern
from leniarium.lenia.rule import Kernel, Rule
from leniarium.limits import MAX_FILE_BYTES, MAX_FILE_CELLS

ORBIUM = Rule(R=13, T=10, kernels=(Kernel(mu=0.15, sigma=0.015),))
"""The rule of Lenia's best-known animal."""


class MissingRuleError(InputError):
    """The input is a sound grid of cells, and no rule came with it."""


def read_patterns(path: str | os.PathLike[str], *, rule: Rule | None = None) -> list[Pattern]:
    """The patterns of a file, in order and without its headings.

    `rule` is for a bare CSV or .npy grid. Without one, a grid gets Orbium's rule and a warning.
    """
    try:
        data = _read_bytes(Path(path))
        try:
            return parse_patterns(data, rule=rule)
        except MissingRuleError:
            patterns = parse_patterns(data, rule=ORBIUM)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    warnings.warn(f"{path} holds no rule, so it gets Orbium's: R=13 T=10 b=1 m=0.15 s=0.015.", stacklevel=2)
    return patterns


def parse_patterns(
    data: bytes | str, *, rule: Rule | None = None, max_cells: int = MAX_FILE_CELLS
) -> list[Pattern]:
    """The patterns of a file's content or of pasted text. One bad entry refuses them all, by name and place.

    A bare CSV or .npy grid needs `rule`. `max_cells` bounds the expansion, at 4 bytes a cell.
    """
    _check_size(len(data))
    allowance = Allowance(len(data), max_cells)
    if isinstance(data, bytes) and data.startswith(MAGIC_PREFIX):
        return _under_rule(read_npy(data, allowance), rule)
    text = _decode(data) if isinstance(data, bytes) else data.removeprefix("\ufeff")
    if not text or text.isspace():
        raise InputError("it is empty")
    if re.match(r'\s*([\[{]|"[^{]*\{)', text):
        return read_entries(text, allowance)
    if re.match(r"\s*R\s*=", text):
        return read_web_lines(text, allowance)
    if re.match(r"\s*(#[NCO] |x\s*=)", text):
        raise InputError("an .rle file does not hold the whole rule; use the .json file saved beside it")
    return _under_rule(read_table(text, allowance), rule)


def _read_bytes(path: Path) -> bytes:
    _check_size(path.stat().st_size)
    # A pipe has no size to check, so it is counted as it comes.
    chunks, size = [], 0
    with path.open("rb") as file:
        while chunk := file.read(2**22):
            size += len(chunk)
            _check_size(size)
            chunks.append(chunk)
    return b"".join(chunks)


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB; split the file")


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise InputError(
            f"it is neither UTF-8 text (see byte {error.start:,}) nor a .npy array; save text as UTF-8"
        ) from None


def _under_rule(cells: Cells, rule: Rule | None) -> list[Pattern]:
    if rule is None:
        raise MissingRuleError("a CSV or .npy grid holds cells alone, so give a rule with it")
    if len(cells) != rule.channels:
        raise InputError(f"the grid has {len(cells)} channel(s), so it needs a rule with as many")
    return [Pattern(rule, cells)]
