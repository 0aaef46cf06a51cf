import io
import json

import numpy as np
import pytest

from leniarium import read_patterns
from leniarium.lenia.formats import format_clipboard, format_patterns

ORBIUM_RULE = "R=13 T=10 b=1 m=0.15 s=0.015"


def test_an_upload_is_measured_kept_once_and_can_be_bred_from(site, species):
    response = site.post("/library", content=format_patterns(species))
    assert response.status_code == 201
    items = response.json()["items"]
    assert [(item["name"], item["class"], item["run_id"]) for item in items] == [
        (p.name, "animal", None) for p in species
    ]
    again = site.post("/library", content=format_clipboard(species[1])).json()
    assert (again["added"], again["items"]) == (0, items[1:2])
    ids = [item["individual_id"] for item in items]
    assert set(ids) <= {item["individual_id"] for item in site.read("/library")["items"]}
    assert site.read(f"/runs/{site.launch(founders=ids[:1])}")["founders"] == ids[:1]

    for one in ids:
        assert site.delete(f"/library/{one}").status_code == 200
    assert [site.get(f"/individuals/{one}").status_code for one in ids] == [200, 404, 404]
    assert not set(ids) & {item["individual_id"] for item in site.read("/library")["items"]}


def test_every_format_is_read(sqlite_site, species, shared_data):
    grid, array = io.StringIO(), io.BytesIO()
    np.savetxt(grid, species[0].cells[0], delimiter=",", newline="\r\n")
    np.save(array, species[0].cells[0])
    for bare in (b"\xef\xbb\xbf" + grid.getvalue().encode(), array.getvalue()):
        assert "rule" in sqlite_site.post("/library", content=bare).json()["detail"]
        (item,) = sqlite_site.post("/library", content=bare, params={"rule": ORBIUM_RULE}).json()["items"]
        assert item["behaviour"]["name"] == "gliding"
    web_line = next(
        line for line in (shared_data / "chan/web-lines.txt").read_text().splitlines() if "R=" in line
    )
    found = next(
        line for line in (shared_data / "chan/found-231.json").read_text().splitlines() if "cells" in line
    )
    for text in (web_line, found):
        (item,) = sqlite_site.post("/library", content=text).json()["items"]
        for view in ("thumbnail.webp", "animation.webp", "frames", "curves", "neighbours", "pattern.json"):
            assert sqlite_site.get(f"/individuals/{item['individual_id']}/{view}").status_code == 200


def test_each_channel_is_drawn_alone(sqlite_site, shared_data):
    pattern = read_patterns(shared_data / "chan/found-231.json")[1]
    (item,) = sqlite_site.post("/library", content=format_clipboard(pattern)).json()["items"]
    for picture in ("thumbnail.webp?", "animation.webp?frames=2&"):
        path = f"/individuals/{item['individual_id']}/{picture}"
        views = [sqlite_site.get(path + view) for view in ("", "channel=0", "channel=1", "channel=2")]
        assert len({view.content for view in views if view.status_code == 200}) == 4
        assert "no channel 3" in sqlite_site.get(path + "channel=3").json()["detail"]


def test_one_bad_entry_is_named_and_nothing_is_added(site, species):
    entries = json.loads(format_patterns(species))
    entries[0]["name"], entries[1]["cells"] = "unique", "A?B!"
    response = site.post("/library", json=entries)
    assert response.status_code == 422
    assert species[1].name in response.json()["detail"]
    assert "unique" not in [item["name"] for item in site.read("/library")["items"]]


def test_too_long_a_name_is_cut(site, species):
    entry = json.loads(format_patterns(species[:1]))[0] | {"name": "c" * 500}
    (item,) = site.post("/library", content=json.dumps(entry)).json()["items"]
    assert item["name"] == "c" * 200


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"[]", "1 to 10,000 patterns"),
        (b"/etc/passwd", "cannot read the patterns"),
        (b"\x89PNG\r\n", "UTF-8"),
        (
            b'{"params": {"R": 13, "T": 10, "b": "1", "m": 0.1, "s": 0.01}, "cells": "999999999999A!"}',
            "limit",
        ),
    ],
)
def test_a_bad_upload_is_refused_with_its_cause(sqlite_site, content, cause):
    response = sqlite_site.post("/library", content=content)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_the_starters_move_without_a_run_and_join_the_library(sqlite_site):
    starters = sqlite_site.read("/collections/starters")
    for picture in ("thumbnail", "animation"):
        assert (
            sqlite_site.get(f"/collections/starters/0/{picture}.webp").headers["content-type"] == "image/webp"
        )
    assert sqlite_site.get(f"/collections/starters/{len(starters)}/thumbnail.webp").status_code == 404
    (item,) = sqlite_site.post("/collections/starters/library", json={"indices": [1]}).json()["items"]
    assert sqlite_site.read(f"/individuals/{item['individual_id']}")["rule"] == starters[1]["rule"]
