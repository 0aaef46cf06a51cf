import re
from pathlib import Path

import pytest
from support.studies import tiny_plan

from leniarium.analysis.studies import parse_plan, read_plan
from leniarium.errors import InputError
from leniarium.search.presets import load_settings

ROOT = Path(__file__).parents[3]
THESIS = ["thesis-1", "thesis-2", "thesis-3", "thesis-4"]


@pytest.mark.parametrize("path", sorted((ROOT / "studies").glob("*.toml")), ids=lambda path: path.name)
def test_every_kept_study_file_reads(path):
    assert len(read_plan(path).settings()) > 1


def test_the_kept_studies_have_the_scale_that_they_are_meant_to():
    full, reduced, novelty, timed = (
        read_plan(ROOT / "studies" / f"{name}.toml")
        for name in ("thesis-full", "thesis-reduced", "local-competition", "equal-time")
    )
    assert full.settings() == {name: load_settings(name) for name in THESIS}
    assert (list(reduced.settings()), len(reduced.seeds)) == (THESIS, 8)
    assert all(one.generations >= 150 and not one.minutes for one in reduced.settings().values())
    assert (len(novelty.settings()), len(novelty.seeds)) == (4, 15)
    assert all(one.generations >= 100 and not one.minutes for one in novelty.settings().values())
    assert (len(timed.settings()), len(timed.seeds)) == (5, 5)
    assert {(one.generations, one.minutes) for one in timed.settings().values()} == {(None, timed.minutes)}


def test_the_manuals_study_file_reads(tmp_path):
    (example,) = re.findall(
        r"```toml\n(.*?)```", (ROOT / "docs" / "studies.md").read_text("utf-8"), re.DOTALL
    )
    (tmp_path / "example.toml").write_text(example, "utf-8")
    assert len({one.descriptor.kind for one in read_plan(tmp_path / "example.toml").settings().values()}) == 2


def test_a_file_with_a_bom_and_crlf_reads_and_is_named_for_itself(tmp_path):
    (tmp_path / "Which one.toml").write_bytes(b'\xef\xbb\xbfpresets = ["quick"]\r\nseeds = 3\r\n')
    plan = read_plan(tmp_path / "Which one.toml")
    assert (plan.name, plan.seeds) == ("Which one", (1, 2, 3))


def test_a_methods_overrides_beat_the_studys_and_a_swapped_part_starts_afresh():
    swapped = {
        "preset": "thesis-2",
        "name": "swapped",
        "overrides": {"archive.kind": "unstructured", "size": 96},
    }
    plan = tiny_plan(presets=["thesis-2"], methods=[swapped], overrides={"size": 64, "archive": {"cells": 9}})
    kept, changed = plan.settings().values()
    assert (kept.size, kept.archive.cells, changed.size, changed.archive.kind) == (64, 9, 96, "unstructured")


def test_a_limit_of_the_study_replaces_both_of_a_presets():
    def limits(**given):
        settings = parse_plan({"name": "x", "presets": ["quick"], "seeds": 1} | given).settings()["quick"]
        return settings.generations, settings.minutes

    assert (limits(minutes=2), limits(generations=5)) == ((None, 2), (5, None))
    assert limits() == (load_settings("quick").generations, load_settings("quick").minutes)


def test_a_plan_comes_back_from_json_with_its_largest_seed():
    plan = tiny_plan(seeds=[0, 2**63 - 1])
    assert parse_plan(plan.model_dump(mode="json")) == plan


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"presets": []}, "from 1 to 16 presets or methods"),
        ({"presets": "quick"}, "presets: it must be a list"),
        ({"presets": ["qiuck"]}, "did you mean 'quick'"),
        ({"presets": ["quick", "quick"]}, "two methods are called 'quick'"),
        ({"methods": [{"name": "x"}]}, "needs the key 'methods.1.preset'"),
        ({"methods": [{"preset": "quick", "name": "a\x1b[2J"}]}, "control characters"),
        ({"methods": [{"preset": "quick", "size": 64}]}, "Settings go under `overrides`"),
        ({"overrides": {"popluation": 3}}, "method 'novelty-only': there is no setting 'popluation'"),
        ({"overrides": {"fitness.kind": "movement"}}, "needs evaluation.kind = plain"),
        ({"overrides": {"minutes": float("nan")}}, "NaN"),
        ({"overrides": {f"archive.{key}": 1 for key in range(50_000)}}, "limit of 100,000 bytes"),
        ({"methods": [{}] * 300_000}, "^a study needs the key 'methods.1.preset'$"),
        ({"seeds": [1, 1]}, "seed 1 is given twice"),
        ({"seeds": [-1]}, "a seed is a whole number"),
        ({"seeds": [1.5]}, "a seed is a whole number"),
        ({"seeds": True}, "true or false"),
        ({"seeds": 0}, "from 1 to 2,000"),
        ({"seeds": 10**18}, "from 1 to 2,000"),
        ({"seeds": 1001}, "at most 2,000 runs"),
        ({"minutes": 0}, "minutes: .* greater than 0"),
        ({"baseline": "discover"}, "none of the methods"),
        ({"seed": 1}, "no key 'seed'"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        tiny_plan(**changes)


def test_names_may_have_the_spaces_and_joiners_of_any_script():
    name = "探索\u3000一 10\xa0% 👩\u200d🔬"
    plan = tiny_plan(name=name, presets=[], methods=[{"preset": "quick", "name": name}])
    assert (plan.name, list(plan.settings())) == (name, [name])
