import numpy as np
import pytest

from leniarium import read_patterns, simulate
from leniarium.errors import InputError
from leniarium.lenia.formats import parse_patterns

RULE = "R=13;k=quad4(1/2,1);d=gaus(0.15,0.015)*0.1"


@pytest.mark.parametrize(
    ("cells", "hundredths"),
    [
        ("(zip)0À1/Ģ", [[0, 1, 100], [99, 0, 0]]),
        ("(zip).1/Á.1-Â.À", [[0, 100, 0, 0, 0, 0, 0], [0, 0, 100, 0, 0, 0, 1]]),
        ("(zip)A\u0300", [[1]]),
        ("(zip)1//1", [[100], [0], [100]]),
        ("(zip)À0.1-ÀÁ.1", [[0] * 100 + [100] + [0] * 102 + [100]]),
        ("(zip)12.1", [[0] * 12 + [100]]),
        ("(zip2)1À", [[100, 100, 1, 1]] * 2),
        ("0.5,,1/0.25", [[50, 0, 100], [25, 0, 0]]),
    ],
)
def test_cells_are_hundredths(cells, hundredths):
    (pattern,) = parse_patterns(f"{RULE};cells={cells}")
    np.testing.assert_allclose(pattern.cells * 100, [hundredths], rtol=1e-6)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (RULE, (10, (0.5, 1), "polynomial", "gaussian")),
        ("R=13;k=bump4;d=quad4(0.15,0.015)*0.333333", (3, (1,), "exponential", "polynomial")),
        ("R=13;k=life();d=stpz(0.15,0.015)*1", (1, (1,), "life", "step")),
        (
            "\ufeff R = 13; k = stpz1/4(1, 1/4); d = gaus(0.15, 0.015) * 0.4",
            (2.5, (1, 0.25), "step", "gaussian"),
        ),
    ],
)
def test_a_line_gives_its_rule(text, expected):
    rule = parse_patterns(f"{text};cells=(zip)1\r\n")[0].rule
    (kernel,) = rule.kernels
    assert (rule.T, kernel.rings, kernel.core, rule.growth) == expected
    assert (rule.R, kernel.mu, kernel.sigma) == (13, 0.15, 0.015)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (RULE, "expected a line"),
        (f"{RULE};cells=(zip)1Z", "not in the web version's format"),
        (f"{RULE};cells=0.5,2", r"\[0, 1\]"),
        (f"{RULE}+;cells=(zip)1", "without clipping"),
        (f"{RULE};cells=(zip)ĢĢ.1", "limit is 2048"),
        ("R=13;k=quad4(1,1)(0,1/6);d=gaus(0.1,0.01)*0.1;cells=(zip)1", "valleys"),
        ("R=13;k=trap1/5;d=gaus(0.1,0.01)*0.1;cells=(zip)1", "core must be one of"),
        ("R=13;k=quad4;d=gaus(0.1,0.01)*0;cells=(zip)1", "time step"),
    ],
)
def test_a_bad_line_is_reported_by_number_and_cause(line, cause):
    with pytest.raises(InputError, match=f"^line 3 .*{cause}"):
        parse_patterns(f"{RULE};cells=(zip)1\n\n{line}")


def test_the_animals_of_the_web_version_keep_their_mass(shared_data):
    patterns = read_patterns(shared_data / "chan" / "web-lines.txt")
    assert len(patterns) == 15
    worlds = simulate(patterns, steps=100)
    growths = [world.sum() / pattern.cells.sum() for pattern, world in zip(patterns, worlds, strict=True)]
    assert sum(0.9 < growth < 1.1 for growth in growths) >= 14
