import io
import json
import tracemalloc
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leniarium import read_patterns
from leniarium.errors import InputError
from leniarium.lenia.formats import ORBIUM, format_patterns, parse_patterns, parse_rule
from leniarium.lenia.pattern import to_grid
from leniarium.limits import MAX_FILE_BYTES

PARAMS = {
    "R": 13,
    "T": 10,
    "b": "1/2,1",
    "m": 0.15,
    "s": 0.015,
    "h": 1,
    "r": 1,
    "kn": 1,
    "gn": 1,
    "c": [0, 0],
}
WEB = "R=13;k=quad4(1/2,1);d=gaus(0.15,0.015)*0.1;cells="


def entry(cells, params=PARAMS):
    return json.dumps({"name": "n", "params": params, "cells": cells}) + ",\n"


def npy_header(shape):
    buffer = io.BytesIO()
    np.lib.format.write_array_header_1_0(buffer, {"descr": "<f4", "fortran_order": False, "shape": shape})
    return buffer.getvalue()


BOMBS = {
    "a long run": lambda: entry("999999999999o!"),
    "many runs": lambda: entry("2000o" * 100_000 + "!"),
    "many rows": lambda: entry("o" + "2000$" * 100_000 + "!"),
    "long cells": lambda: entry("A" * 20_000_000 + "!"),
    "many large patterns": lambda: entry("2048o2047$!") * 2000,
    "many channels": lambda: entry(["2048o2047$!"] * 1000, [PARAMS] * 2),
    "many kernels": lambda: entry("o!", [PARAMS] * 1000),
    "many rings": lambda: entry("o!", PARAMS | {"b": "1," * 5_000_000}),
    "many values": lambda: "[[" + "[]," * 5_000_000 + "[]]]",
    "deep nesting": lambda: "[" * 500_000,
    "a long number": lambda: '{"params": ' + "9" * 1_000_000 + "}",
    "web rows": lambda: WEB + "(zip)" + "/" * 5_000_000,
    "web zeros": lambda: WEB + "(zip)" + "2000.-" * 1_000_000,
    "many large web lines": lambda: f"{WEB}(zip2)1024.{'/' * 1023}\n" * 2000,
    "a wide table": lambda: "0," * 5_000_000,
    "a tall table": lambda: "0\n" * 5_000_000,
    "a vast array": lambda: npy_header((10**6, 10**6)),
}


@pytest.mark.parametrize("bomb", BOMBS)
def test_input_past_a_limit_is_refused_in_little_memory(bomb):
    data = BOMBS[bomb]()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"limit|must have|too deeply") as refusal:
            parse_patterns(data, rule=ORBIUM)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 100 * 2**20
    assert len(str(refusal.value)) < 300


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "vast.json").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit of 512 MiB"):
        read_patterns(tmp_path / "vast.json")


def test_the_largest_pattern_is_read_unless_the_caller_sets_a_lower_limit():
    assert parse_patterns(entry("2048o2047$!"))[0].cells.shape == (1, 2048, 2048)
    with pytest.raises(InputError, match="more than 1,000 cells"):
        parse_patterns(entry("2048o2047$!"), max_cells=1000)


def assert_sound_or_refused(data):
    try:
        patterns = parse_patterns(data, rule=ORBIUM)
    except InputError as error:
        assert str(error).encode()
        return
    for before, after in zip(patterns, parse_patterns(format_patterns(patterns).encode()), strict=True):
        assert before.rule == after.rule
        assert np.array_equal(to_grid(before.cells), to_grid(after.cells))


SAMPLES = [
    f'["heading",{entry("2.A$pAyO3$12o!")}]'.encode(),
    entry(["A!", "$2B!"], [PARAMS, PARAMS | {"c": [0, 1]}]).encode(),
    f"{WEB}(zip)Å.ÉÍ00/.1-À0.Ģ\n{WEB}0.5,,1/1".encode(),
    b"0,0.5,1\r\n1,,0\r\n",
    npy_header((1, 2)) + bytes(8),
]
SCRAPS = st.binary(max_size=3) | st.text('0123456789.,;$!%-/"[]{}()*+eEpyAo \t\r\n', max_size=3).map(
    str.encode
)
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("01/,.-e$!Ap\ud800", max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(list(PARAMS)), inner),
    max_leaves=6,
)


@pytest.mark.filterwarnings("ignore:.*Python 2")
@settings(max_examples=settings().max_examples * 10)
@given(
    st.sampled_from(SAMPLES), st.lists(st.tuples(st.integers(0, 300), st.integers(0, 3), SCRAPS), max_size=4)
)
def test_a_damaged_file_is_read_soundly_or_refused(data, edits):
    for place, removed, added in edits:
        place %= len(data) + 1
        data = data[:place] + added + data[place + removed :]
    assert_sound_or_refused(data)


@settings(max_examples=settings().max_examples * 5)
@given(st.sampled_from([*PARAMS, "name", "code", "params", "cells"]), JSON_VALUES)
def test_any_value_in_any_field_is_read_soundly_or_refused(key, value):
    fields = {"params": PARAMS | {key: value}} if key in PARAMS else {key: value}
    assert_sound_or_refused(json.dumps({"params": PARAMS, "cells": "A!"} | fields))


@given(st.text("RTbms= ,;0.1/{[", max_size=12))
def test_any_addition_to_a_typed_rule_is_read_or_refused(text):
    with suppress(InputError):
        assert parse_rule(f"{text} R=13 T=10 b=1 m=0.15 s=0.015") == ORBIUM
