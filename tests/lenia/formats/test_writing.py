import json
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from leniarium import Kernel, Pattern, Rule, read_patterns, write_patterns
from leniarium.errors import InputError
from leniarium.lenia.formats import ORBIUM, format_clipboard, format_patterns, parse_patterns
from leniarium.lenia.formats.params import CORES, GROWTHS
from leniarium.lenia.pattern import to_cells, to_grid

DOT = Pattern(ORBIUM, np.array([[[0, 0, 1], [0.1, 0, 0]]]), "Punctum", "P1")

KERNELS = st.builds(
    Kernel,
    rings=st.lists(st.floats(0, 1), min_size=1, max_size=5),
    mu=st.floats(0, 1),
    sigma=st.floats(1e-4, 1),
    core=st.sampled_from(CORES),
    weight=st.just(1.0) | st.floats(0, 2),
    radius=st.just(1.0) | st.floats(0.1, 2),
    source=st.integers(0, 2),
    target=st.integers(0, 2),
)
RULES = st.builds(
    Rule,
    R=st.floats(1, 60),
    T=st.floats(1, 100),
    growth=st.sampled_from(GROWTHS),
    kernels=st.lists(KERNELS, min_size=1, max_size=4),
)
TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\0"))


@st.composite
def patterns(draw):
    rule = draw(RULES | st.just(ORBIUM))
    shape = (rule.channels, draw(st.integers(1, 6)), draw(st.integers(1, 130)))
    cells = draw(arrays(np.float32, shape, elements=st.floats(0, 1, width=32)))
    return Pattern(rule, cells, draw(TEXTS), draw(TEXTS))


def assert_reads_back(written, read):
    for before, after in zip(written, read, strict=True):
        assert (after.rule, after.name) == (before.rule, before.name)
        assert after.code == "~" + before.code.removeprefix("~")
        assert np.array_equal(after.cells, to_cells(to_grid(before.cells)))


@given(st.lists(patterns(), max_size=3), st.none() | st.just({"seed": 1}))
def test_what_is_written_reads_back_the_same_to_8_bits(written, provenance):
    text = format_patterns(written, provenance)
    assert_reads_back(written, parse_patterns(text.encode()))
    assert format_patterns(parse_patterns(text), provenance) == text


@given(patterns())
def test_clipboard_lines_make_a_found_file(pattern):
    line = format_clipboard(pattern)
    assert json.loads(line.rstrip(","))["name"] == pattern.name
    assert_reads_back([pattern] * 2, parse_patterns(f"{line}\n{line}\n"))


@pytest.mark.parametrize("name", ["animals.json", "found-212.json", "found-231.json", "web-lines.txt"])
def test_chans_files_survive_a_round_trip(shared_data, tmp_path, name):
    written = read_patterns(shared_data / "chan" / name)
    write_patterns(tmp_path / "copy.json", written)
    assert_reads_back(written, read_patterns(tmp_path / "copy.json"))


def test_cells_and_rings_are_written_as_chans_program_wrote_them(shared_data):
    lines = (shared_data / "chan" / "found-231.json").read_text(encoding="utf-8").splitlines()
    for line in filter(None, lines):
        theirs = json.loads(line.rstrip(","))
        (ours,) = json.loads(format_patterns(parse_patterns(line)))
        assert ours["cells"] == theirs["cells"]
        assert [kernel["b"] for kernel in ours["params"]] == [kernel["b"] for kernel in theirs["params"]]


def test_runs_of_every_length_and_value_read_back():
    rows = np.arange(1, 2049, 7)[:, None]
    grid = np.where(np.arange(2048) < rows, rows % 256, 0).astype(np.uint8)
    written = [Pattern(ORBIUM, to_cells(grid[None]))]
    assert_reads_back(written, parse_patterns(format_patterns(written)))


def test_classic_lenia_is_written_in_the_form_of_the_catalogue():
    assert format_clipboard(DOT) == (
        '{"code":"~P1","name":"Punctum","cname":"",'
        '"params":{"R":13,"T":10,"b":"1","m":0.15,"s":0.015,"kn":1,"gn":1},"cells":"2.yO$pB2.!"},'
    )


def test_several_kernels_spell_out_kn_gn_and_c_and_have_fractions_for_rings():
    kernel = Kernel(rings=(1 / 3, 0.123456789), mu=0.2, sigma=0.02, core="exponential")
    rule = Rule(R=10, T=5, growth="gaussian", kernels=(kernel, kernel))
    (entry,) = json.loads(format_patterns([Pattern(rule, DOT.cells)]))
    for letters in entry["params"]:
        assert (letters["kn"], letters["gn"], letters["c"]) == (2, 2, [0, 0])
        assert letters["b"] == f"1/3,{Fraction('0.123456789')}"


@pytest.mark.parametrize("count", [0, 1, 3])
def test_provenance_is_recorded_once_on_an_entry_that_chans_menus_can_list(count):
    entries = json.loads(format_patterns([DOT] * count, {"seed": 2**63 - 1}))
    assert [entry["provenance"] for entry in entries if "provenance" in entry] == [{"seed": 2**63 - 1}]
    assert all({"code", "name", "cname"} <= entry.keys() for entry in entries)
    assert sum("params" in entry for entry in entries) == count


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "elites.json"
    path.write_text("old")
    with pytest.raises(InputError, match="limit is 2048"):
        write_patterns(path, [DOT, Pattern(ORBIUM, np.zeros((1, 1, 3000)))])
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
    with pytest.raises(InputError, match=r"cannot write .*No such file"):
        write_patterns(tmp_path / "absent" / "elites.json", [DOT])
