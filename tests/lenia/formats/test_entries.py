import json
import re
from collections import Counter

import numpy as np
import pytest

from leniarium import read_patterns
from leniarium.errors import InputError
from leniarium.lenia.formats import ORBIUM, parse_patterns, parse_rule
from leniarium.lenia.pattern import to_grid

PARAMS = {"R": 13, "T": 10, "b": "1/2,1", "m": 0.15, "s": 0.015, "kn": 1, "gn": 1}
ENTRY = {"code": "X1", "name": "Exemplum 球", "cname": "", "params": PARAMS, "cells": "2.A$pAyO!"}


def read(entry):
    (pattern,) = parse_patterns(json.dumps([entry]))
    return pattern


def spell_out(text):
    """A reading of run-length text that shares nothing with the one under test."""
    rows = [[]]
    for count, prefix, letter in re.findall(r"(\d*)([p-y]?)([A-X.bo$])", text):
        if letter == "$":
            rows += [[] for _ in range(int(count or 1))]
        else:
            value = {".": 0, "b": 0, "o": 255}.get(letter, ord(letter) - 64 + 24 * (ord(prefix or "o") - 111))
            rows[-1] += [value] * int(count or 1)
    width = max(map(len, rows))
    return [row + [0] * (width - len(row)) for row in rows]


def test_every_catalogue_pattern_has_the_cells_and_rule_of_its_entry(shared_data):
    path = shared_data / "chan" / "animals.json"
    entries = [entry for entry in json.loads(path.read_bytes()) if "params" in entry]
    patterns = read_patterns(path)
    assert len(patterns) == 548
    for entry, pattern in zip(entries, patterns, strict=True):
        assert (pattern.code, pattern.name) == (entry["code"], entry["name"])
        assert (pattern.rule.R, pattern.rule.kernels[0].mu) == (entry["params"]["R"], entry["params"]["m"])
        assert to_grid(pattern.cells).tolist() == [spell_out(entry["cells"])]
    kinds = [(pattern.rule.kernels[0].core, pattern.rule.growth) for pattern in patterns]
    assert kinds.count(("polynomial", "polynomial")) == 523


@pytest.mark.parametrize(("name", "shapes"), [("212", {(1, 2): 43, (1, 3): 1}), ("231", {(3, 9): 23})])
def test_found_files_are_read_whole_with_their_channels_and_kernels(shared_data, name, shapes):
    patterns = read_patterns(shared_data / "chan" / f"found-{name}.json")
    assert Counter((len(pattern.cells), len(pattern.rule.kernels)) for pattern in patterns) == shapes


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("bo$2bo$3o!", [[0, 255, 0], [0, 0, 255], [255, 255, 255]]),
        ("AXpApXyO!", [[1, 24, 25, 48, 255]]),
        ("A3$B!", [[1], [0], [0], [2]]),
        ("$A$!", [[0], [1], [0]]),
        ("2 A$\r\n 1 0B !\n", [[1, 1] + [0] * 8, [2] * 10]),
        (["2A$", "B!"], [[1, 1], [2, 0]]),
        ("!", [[0]]),
    ],
)
def test_run_length_text_gives_its_cells(cells, expected):
    assert to_grid(read(ENTRY | {"cells": cells}).cells).tolist() == [expected]


ONE = json.dumps(ENTRY, ensure_ascii=False)
TYPED = {"R": "13", "T": " 10 ", "b": " 1 / 2 , 1.0", "m": "0.15", "s": "1.5e-2", "kn": "1", "gn": 1.0}


@pytest.mark.parametrize(
    "data",
    [
        ONE,
        f"{ONE},",
        f'"a heading",\n\n{ONE},\n\n',
        f'[{{"code": ">1", "name": "class"}}, {ONE},]',
        f"\ufeff  {ONE}",
        json.dumps([ENTRY], indent=4).replace("\n", "\r\n").encode("utf-8-sig"),
        ONE.encode("utf-16"),
        json.dumps(ENTRY | {"params": TYPED}),
        json.dumps(ENTRY | {"params": {key: PARAMS[key] for key in "RTbms"}}),
        json.dumps(ENTRY | {"params": [PARAMS | {"b": [0.5, 1]}], "cells": [ENTRY["cells"]], "code": ["X1"]}),
    ],
)
def test_every_way_of_writing_an_entry_reads_the_same(data):
    (pattern,) = parse_patterns(data)
    assert pattern.rule == read(ENTRY).rule
    assert pattern.rule.kernels[0].rings == (0.5, 1)
    assert (pattern.code, pattern.name) == ("X1", "Exemplum 球")
    assert to_grid(pattern.cells).tolist() == [[[0, 0, 1], [25, 255, 0]]]


def test_the_first_kernel_sets_r_t_and_growth_and_each_has_its_own_core():
    rule = read(
        ENTRY | {"params": [PARAMS | {"gn": 2}, PARAMS | {"R": 5, "T": 2, "kn": 2, "h": 0.5, "r": 0.7}]}
    ).rule
    assert (rule.R, rule.T, rule.growth) == (13, 10, "gaussian")
    assert [(kernel.core, kernel.weight, kernel.radius) for kernel in rule.kernels] == [
        ("polynomial", 1, 1),
        ("exponential", 0.5, 0.7),
    ]


@pytest.mark.parametrize(
    ("channels", "links"),
    [(2, "00 11"), (2, "00 00 11 11 01 10"), (3, "00 11 22 01 02 10 12 20 21")],
)
def test_without_c_own_kernels_come_before_those_between_channels(channels, links):
    pattern = read(ENTRY | {"params": [PARAMS] * len(links.split()), "cells": ["A!"] * channels})
    assert [f"{kernel.source}{kernel.target}" for kernel in pattern.rule.kernels] == links.split()


def test_channels_of_different_sizes_are_padded_alike():
    cells = read(ENTRY | {"params": [PARAMS] * 2, "cells": ["3A!", "$B!"]}).cells
    assert np.array_equal(to_grid(cells), [[[1, 1, 1], [0, 0, 0]], [[0, 0, 0], [2, 0, 0]]])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        *[
            ({"cells": cells}, "not run-length text")
            for cells in ("AZ!", "Ap!", "yP!", "A3!", "0A!", "A!B!", "é!")
        ],
        *[({"cells": cells}, "3-D or 4-D") for cells in ("A%B!", "A2#B!", ["A%", "B!"])],
        ({"cells": "2A$B"}, "cut short"),
        ({"cells": [[0.5]]}, "cells must be run-length text"),
        ({"cells": None}, "cells must be run-length text"),
        ({"params": "R=13"}, "params must be an object"),
        ({"params": []}, "0 kernels"),
        ({"params": {"R": 13, "T": 10, "b": "1", "m": 0.1}}, "params has no s"),
        ({"params": PARAMS | {"Kn": 2}}, "unknown key 'Kn'"),
        ({"params": PARAMS | {"kn": 0}}, "kn must be one of"),
        ({"params": PARAMS | {"gn": 4}}, "gn must be one of"),
        ({"params": PARAMS | {"R": 1e6}}, "R should be less than or equal to 256"),
        ({"params": PARAMS | {"R": 200, "r": 2}}, "reaches 400 cells"),
        ({"params": PARAMS | {"T": True}}, "T must be a number"),
        ({"params": PARAMS | {"s": 0}}, "s should be greater"),
        ({"params": PARAMS | {"m": float("nan")}}, "m should be a finite number"),
        ({"params": PARAMS | {"m": "0,15"}}, "m must be a number"),
        ({"params": PARAMS | {"b": "1/0"}}, "b must be a number"),
        ({"params": PARAMS | {"b": "1e999999999"}}, "b should be a finite number"),
        ({"params": [PARAMS, PARAMS | {"c": [0.5, 0]}]}, "kernel 2: c should be a valid integer"),
        ({"params": [PARAMS, PARAMS | {"c": [0, 2]}]}, r"3 channel\(s\), but cells has 1"),
        ({"params": [PARAMS] * 3, "cells": ["A!"] * 2}, "c is missing"),
        ({"code": "a\0b"}, "code must be text"),
    ],
)
def test_a_bad_entry_is_reported_by_name_place_and_cause(change, cause):
    bad = json.dumps(ENTRY | {"name": "Malum"} | change)
    with pytest.raises(InputError, match=rf"^entry 2 'Malum' \(line 3\): .*{cause}"):
        parse_patterns(f"[{ONE},\n\n{bad},\n{ONE}]")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{ONE},\n{ONE[:-9]}", r"entry 2 'Exemplum 球' \(line 2\): it is not valid JSON"),
        (f"[{ONE},", "no closing"),
        (f"[{ONE}]\n[{ONE}]", "line 2: there is more text"),
        (f"[{ONE}, 7]", "entry 2 .* expected an object"),
        ('{"code": "X", "name": "Vacuum"}', "'Vacuum' .* no params"),
        ('{"code": ">1", "cells": "A!"}', "'>1' .* no params"),
        (json.dumps({"params": PARAMS}), "no cells"),
        ('{"name": "Aquarium", "R": 12, "kernels": [], "cells": []}', "Leniabreeder"),
        ("#N Orbium\nx = 1, y = 1, rule = Lenia(R=13)\nA!", "use the .json file"),
        (" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n", "neither UTF-8 text"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_patterns(text)


def test_an_error_names_the_file(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*absent\.json: No such file"):
        read_patterns(tmp_path / "absent.json")
    (tmp_path / "bad.json").write_text("[7]")
    with pytest.raises(InputError, match=r"bad\.json: entry 1"):
        read_patterns(tmp_path / "bad.json")


@pytest.mark.parametrize(
    "text",
    [
        "R=13 T=10 b=1 m=0.15 s=0.015",
        "R = 13, T = 10, b = [1], m = 0.15, s = 0.015",
        '{"R": 13, "T": 10, "b": "1", "m": 0.15, "s": 0.015}',
    ],
)
def test_a_typed_rule_is_read(text):
    assert parse_rule(text) == ORBIUM


@pytest.mark.parametrize("text", ["", "orbium", "R=13", "{R: 13}", "R=13 T=10 b=1 m=0.15 sigma=0.015"])
def test_a_mistyped_rule_is_refused(text):
    with pytest.raises(InputError):
        parse_rule(text)


@pytest.mark.parametrize(
    "text", [json.dumps(ENTRY), json.dumps(json.dumps(ENTRY)), repr(ENTRY), "R=13;k=quad4;cells=0.1"]
)
def test_an_entry_inside_a_string_is_refused_and_not_taken_for_a_heading(text):
    with pytest.raises(InputError, match=r"entry 3 .*inside a string"):
        parse_patterns(json.dumps(["Glider cells: a heading", ENTRY, text]))
