import io

import numpy as np
import pytest

from leniarium import read_patterns
from leniarium.errors import InputError
from leniarium.lenia.formats import ORBIUM, MissingRuleError, parse_patterns
from leniarium.lenia.rule import Kernel, Rule

GRID = np.array([[0, 0.2, 1], [0, 0, 0], [0.4, 0, 0.6]], np.float32)
TWO_CHANNELS = Rule(R=9, T=5, kernels=(Kernel(mu=0.2, sigma=0.02, target=1),))


def npy(array):
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "0,0.2,1\n0,0,0\n0.4,0,0.6\n\n",
        "\ufeff 0, 0.2 ,1\r\n,,\r\n4e-1,,.6".encode(),
        '"0","0.2","1"\r"0","0","0"\r"0.4","0","0.6"',
        "\t0.2\t1\n\t\t\n0.4\t\t0.6\n",
        "0,0.2,1,\n \n0,0,0,\n0.4,0,0.6,\n",
        "0,0.2,1\r\r\n0,0,0\r\r\n0.4,0,0.6\r\r\n",
        "0;0,2;1\n0;0;0\n0,4;0;0,6",
        "0  0.2 1\n0  0   0\n0.4 0 0.6",
        npy(GRID),
        npy(GRID[None].astype(">f8")),
        npy(np.asfortranarray(GRID)),
        npy(np.rint(GRID * 255).astype(np.uint8)),
    ],
)
def test_every_way_of_writing_a_grid_reads_the_same(data):
    (pattern,) = parse_patterns(data, rule=ORBIUM)
    assert np.array_equal(pattern.cells, [GRID])


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64])
def test_a_grid_of_noughts_and_ones_is_empty_and_full(dtype):
    assert np.array_equal(parse_patterns(npy(np.eye(2, dtype=dtype)), rule=ORBIUM)[0].cells, [np.eye(2)])


@pytest.mark.parametrize(
    "data", ["0,1\n1,1\n\n1,0\n0,0\n", npy(np.array([[[0, 1], [1, 1]], [[1, 0], [0, 0]]]))]
)
def test_a_grid_of_several_channels_needs_a_rule_with_as_many(data):
    assert parse_patterns(data, rule=TWO_CHANNELS)[0].cells.tolist() == [[[0, 1], [1, 1]], [[1, 0], [0, 0]]]
    with pytest.raises(InputError, match="2 channel"):
        parse_patterns(data, rule=ORBIUM)


def test_a_grid_never_gets_a_rule_silently(tmp_path):
    with pytest.raises(MissingRuleError, match="give a rule"):
        parse_patterns("0,1")
    (tmp_path / "grid.csv").write_text("0,1")
    with pytest.warns(UserWarning, match="Orbium"):
        assert read_patterns(tmp_path / "grid.csv")[0].rule == ORBIUM


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("0,1\n0,x", "line 2, column 2: expected a number"),
        ("some prose", "reads Chan's JSON"),
        ("0,1\n0", "line 2 has 1 cells"),
        ("0,1\n0,255", "255.0 at row 2, column 2"),
        ("0,nan", "nan at row 1, column 2"),
        (npy(GRID - 1), r"\[0, 1\]"),
        (npy(GRID[0]), "shape"),
        (npy(np.zeros((0, 4))), "shape"),
        (npy(np.zeros((20, 20, 3))), "at most 16 channels"),
        (npy(np.array([[{}]])), "array of numbers"),
        (npy(GRID)[:-1], "cut short"),
        (npy(GRID)[:20], "header is damaged"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_patterns(data, rule=ORBIUM)
