import pytest

from leniarium.errors import InputError
from leniarium.search.presets import (
    load_settings,
    override_settings,
    parse_overrides,
    preset_names,
    read_settings,
)


@pytest.mark.parametrize("name", preset_names())
def test_a_preset_survives_being_stored(name):
    settings = load_settings(name)
    assert override_settings(settings.model_dump(mode="json")) == settings
    assert 0 < settings.estimate_seconds(2) < 4 * 3600


def test_the_thesis_presets_are_its_four_experiments():
    presets = [load_settings(f"thesis-{number}") for number in (1, 2, 3, 4)]
    assert [(one.fitness.kind, one.needs_catalogue) for one in presets] == [
        ("random", False),
        ("movement", False),
        ("random", True),
        ("movement", True),
    ]
    for one in presets:
        assert (one.size, one.steps, one.population, one.generations) == (256, 200, 100, 800)
        assert (one.archive.cells, one.warmup.generations, one.rebuilds) == (
            5000,
            1000,
            (0, 50, 150, 350, 500),
        )


def test_overrides_may_be_dotted_nested_or_typed_on_a_command_line():
    expected = load_settings(
        "thesis-1", {"archive": {"cells": 9}, "rebuilds": [1, 2], "fitness": {"kind": "speed"}}
    )
    typed = parse_overrides(["archive.cells = 9", "rebuilds=[1, 2]", "fitness.kind=speed"])
    assert load_settings("thesis-1", typed) == expected
    assert (expected.archive.kind, expected.archive.cells) == ("cvt", 9)


def test_changing_a_kind_drops_the_old_kinds_settings():
    stored = load_settings("discover").model_dump(mode="json")
    changed = override_settings(stored, {"descriptor.latents": 4, "descriptor.kind": "projection"})
    assert changed.descriptor.model_dump() == {"kind": "projection", "latents": 4}


def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path):
    path = tmp_path / "run.toml"
    path.write_bytes(
        '\ufeffpreset = " quick " \r\n  population = " 40"\r\n[archive]\r\ncells = "12"\r\n'.encode()
    )
    assert read_settings(path) == load_settings("quick", {"population": 40, "archive.cells": 12})


@pytest.mark.parametrize(
    ("preset", "overrides", "cause"),
    [
        ("quik", {}, "did you mean 'quick'"),
        ("../quick", {}, "no preset"),
        ("quick", {"generatons": 3}, "did you mean 'generations'"),
        ("quick", {"archive.cels": 3}, r"did you mean 'archive\.cells'"),
        ("quick", {"population": 0}, "population.*greater than or equal to 1"),
        ("quick", {"population": True}, "population"),
        ("quick", {"minutes": float("nan")}, "minutes"),
        ("quick", {"fitness.kind": "beauty"}, "fitness.*'random', 'movement', 'speed'"),
        ("quick", {"archive": 3}, "archive"),
        ("quick", {"a.b.c.d.e.f.g": 3}, "nest"),
        ("discover", {"minutes": None}, "never end"),
        ("discover", {"fitness.kind": "movement"}, "needs evaluation.kind = plain"),
        ("thesis-1", {"size": 100}, "multiple of 16"),
        ("thesis-1", {"population": 10_000}, "population × size²"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(preset, overrides, cause):
    with pytest.raises(InputError, match=cause):
        load_settings(preset, overrides)


@pytest.mark.parametrize(
    ("content", "cause"), [(b"population = = 3", "line 1"), (b"\xff\xfe", "UTF-8"), (b"#" * 200_000, "limit")]
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "run.toml").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_settings(tmp_path / "run.toml")
