import numpy as np
import pytest
from PIL import Image

from leniarium import Pattern, read_patterns, simulate, write_patterns
from leniarium.cli.main import app
from leniarium.lenia.formats import ORBIUM, parse_rule


@pytest.fixture
def command(capsys):
    """Run `leniarium simulate`, and give its exit code and all that it said."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            app(["simulate", *map(str, arguments)])
        return stop.value.code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def catalogue(shared_data):
    return shared_data / "chan" / "animals.json"


@pytest.fixture
def dots(tmp_path):
    """A file whose patterns are told apart by their mass: 1, 2, 3 and 4."""
    titles = [("Alpha", "A"), ("Beta", "B"), ("Beta", "C"), ("1", "D")]
    patterns = [Pattern(ORBIUM, np.ones((1, 1, mass)), *title) for mass, title in enumerate(titles, 1)]
    write_patterns(tmp_path / "dots.json", patterns)
    return tmp_path / "dots.json"


@pytest.mark.parametrize("name", ["animals.json", "found-231.json"])
def test_the_arrays_run_from_the_start_to_the_last_step(command, shared_data, tmp_path, name):
    path, out = shared_data / "chan" / name, tmp_path / "run.npz"
    assert command(path, "--steps", 25, "--every", 10, "--size", 128, "--out", out)[0] == 0
    saved = np.load(out)
    assert saved["steps"].tolist() == [0, 10, 20, 25]
    for step, frame in zip(saved["steps"], saved["frames"], strict=True):
        assert np.array_equal(frame, simulate(read_patterns(path)[:1], step, 128)[0])


@pytest.mark.parametrize("suffix", ["webp", "GIF"])
def test_an_animation_has_a_frame_for_each_step(command, catalogue, tmp_path, suffix):
    out = tmp_path / f"orbium.{suffix}"
    code, said = command(catalogue, "--steps", 12, "--size", 64, "--pixels", 96, "--out", out)
    assert code == 0
    assert "first of 548 patterns, 'Orbium unicaudatus'" in said
    with Image.open(out) as image:
        assert (image.format, image.size, image.n_frames) == (suffix.upper(), (96, 96), 13)


@pytest.mark.parametrize(
    ("name", "mass"), [("Beta", 2), (" alpha", 1), ("C", 3), ("~C", 3), ("3", 3), ("1", 4)]
)
def test_a_pattern_is_chosen_by_name_then_code_then_number(command, dots, tmp_path, name, mass):
    _, said = command(dots, "--name", name, "--steps", 0, "--out", tmp_path / "dot.npz")
    assert np.load(tmp_path / "dot.npz")["frames"].sum() == mass
    assert ("Patterns 2, 3 match" in said) == (name == "Beta")


def test_a_long_run_keeps_a_bounded_number_of_frames(command, dots, tmp_path):
    _, said = command(dots, "--steps", 50_001, "--size", 32, "--out", tmp_path / "long.npz")
    steps = np.load(tmp_path / "long.npz")["steps"]
    assert (len(steps), steps[-1]) == (982, 50_001)
    assert "one frame in 51" in said
    assert "empty at the end" in said


def test_a_bare_grid_runs_under_the_given_rule_or_says_that_it_has_none(command, tmp_path):
    grid, out = tmp_path / "blinker.csv", tmp_path / "blinker.npz"
    grid.write_text("1,1,1\n")
    life = "R=2 T=1 b=1 m=0.35 s=0.07 kn=4 gn=3"
    assert "Orbium" not in command(grid, "--rule", life, "--steps", 1, "--size", 16, "--out", out)[1]
    before, after = np.load(out)["frames"][:, 0]
    assert (before.sum(axis=1).max(), after.sum(axis=0).max(), after.sum()) == (3, 3, 3)
    assert "Orbium's" in command(grid, "--steps", 1, "--out", out)[1]


def test_the_world_grows_to_fit_unless_its_size_is_given(command, tmp_path):
    path, out = tmp_path / "wide.json", tmp_path / "wide.npz"
    write_patterns(path, [Pattern(parse_rule("R=9 T=5 b=1 m=0.2 s=0.02"), np.ones((1, 2, 300)))])
    assert "512 × 512" in command(path, "--steps", 1, "--out", out)[1]
    assert "size of 300 or more" in command(path, "--size", 256, "--out", out)[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--name", "Alpah"], "nearest are 'Alpha'"),
        (["--out", "film.mp4"], ".webp, .gif, .npz"),
        (["--out", "absent/film.gif"], "cannot write absent"),
        (["--steps", -1], "--steps"),
        (["--size", 10**6], "--size"),
        (["--rule", "R=13"], "has no b"),
    ],
)
def test_a_bad_option_is_named_and_nothing_is_written(command, dots, monkeypatch, arguments, cause):
    monkeypatch.chdir(dots.parent)
    code, said = command(dots, "--out", "film.gif", *arguments)
    assert code != 0
    assert cause in said
    assert list(dots.parent.iterdir()) == [dots]


def test_a_file_with_no_patterns_is_refused(command, tmp_path):
    write_patterns(tmp_path / "none.json", [], {"seed": 1})
    code, said = command(tmp_path / "none.json", "--out", tmp_path / "film.gif")
    assert code != 0
    assert "holds no patterns" in said
