import base64
import io
import zlib

import numpy as np
import pytest
from PIL import Image, ImageSequence

import leniarium
from leniarium.lenia.formats import parse_patterns
from leniarium.lenia.pattern import to_grid
from leniarium.lenia.rendering import BACKGROUND


@pytest.fixture(scope="module")
def site(sqlite_site):
    return sqlite_site


@pytest.fixture(scope="module")
def orbium(site, animals):
    return f"/individuals/{site.run_of(animals)[1][0]}"


def cells_of(frames):
    return np.frombuffer(zlib.decompress(base64.b64decode(frames["cells"])), np.uint8).reshape(
        frames["shape"]
    )


def with_kernel(rule, **changes):
    return rule | {"kernels": [rule["kernels"][0] | changes]}


@pytest.mark.parametrize("kind", ["webp", "gif"])
def test_an_animation_keeps_the_glider_large_and_whole_in_every_frame(site, orbium, kind):
    response = site.get(f"{orbium}/animation.{kind}", params={"pixels": 96})
    assert response.headers["content-type"] == f"image/{kind}"
    frames = [
        np.asarray(frame.convert("RGB"))
        for frame in ImageSequence.Iterator(Image.open(io.BytesIO(response.content)))
    ]
    lit = np.abs(np.array(frames, int) - BACKGROUND).sum(axis=3) > 60
    assert lit.shape == (48, 96, 96)
    assert lit.mean(axis=(1, 2)).min() > 0.12
    assert not lit[:, [0, -1]].any()
    assert not lit[:, :, [0, -1]].any()


def test_a_dead_individual_has_pictures_too(site, corpse):
    _, (one,) = site.run_of([corpse])
    assert Image.open(io.BytesIO(site.get(f"/individuals/{one}/thumbnail.webp").content)).size == (128, 128)
    assert Image.open(io.BytesIO(site.get(f"/individuals/{one}/animation.webp").content)).n_frames > 1


def test_a_picture_is_revalidated_unless_its_url_has_this_servers_stamp(site, orbium):
    first = site.get(f"{orbium}/thumbnail.webp", params={"v": "another"})
    assert "no-cache" in first.headers["cache-control"]
    assert (
        site.get(f"{orbium}/thumbnail.webp", headers={"If-None-Match": first.headers["etag"]}).status_code
        == 304
    )
    stamped = site.get(f"{orbium}/thumbnail.webp", params={"v": site.read("/session")["stamp"]})
    assert "immutable" in stamped.headers["cache-control"]


@pytest.mark.parametrize(
    "query",
    [
        "animation.webp?frames=601",
        "animation.gif?frames=600&pixels=512",
        "thumbnail.webp?pixels=5000",
        "frames?start=1000000&count=600&every=1000&view=world&begin=body&pixels=513",
        "survival?steps=1000000",
        "survival?kernel=1",
    ],
)
def test_too_large_a_request_is_refused(site, orbium, query):
    assert site.get(f"{orbium}/{query}").status_code == 422


def test_the_frames_of_the_whole_world_start_from_the_stored_grid(site, orbium, animals):
    frames = site.read(f"{orbium}/frames", view="world", count=3, every=10)
    start = leniarium.Pattern(animals[0].rule, animals[0].start / np.float32(255))
    (expected,) = leniarium.simulate([start], steps=20, size=animals[0].size)
    assert frames["step"] == [0, 10, 20]
    assert np.abs(cells_of(frames)[2].astype(int) - to_grid(expected)).max() <= 1


def test_running_on_gives_the_frames_of_one_long_stretch(site, orbium):
    first, second = (cells_of(site.read(f"{orbium}/frames", start=start, count=20)) for start in (2000, 2020))
    whole = cells_of(site.read(f"{orbium}/frames", start=2000, count=40))
    assert np.abs(np.concatenate([first, second]).astype(int) - whole).max() <= 1


def test_orbiums_track_is_straight_and_its_mass_steady(site, orbium):
    track = site.read(f"{orbium}/track", steps=1000, begin="body")
    legs = np.hypot(np.diff(track["x"]), np.diff(track["y"]))
    assert np.hypot(track["x"][-1] - track["x"][0], track["y"][-1] - track["y"][0]) > 0.99 * legs.sum() > 500
    assert np.std(track["mass"]) < 0.02 * np.mean(track["mass"])


def test_the_curves_peak_where_the_rule_says(site, orbium):
    (curves,) = site.read(f"{orbium}/curves")
    assert curves["r"][np.argmax(curves["height"])] == pytest.approx(0.5)
    assert curves["u"][np.argmax(curves["growth"])] == pytest.approx(0.15)


def test_the_download_and_the_clipboard_text_read_back(site, orbium, animals):
    for name in ("pattern.json", "clipboard.txt"):
        (pattern,) = parse_patterns(site.get(f"{orbium}/{name}").content)
        assert (pattern.rule, pattern.code[0]) == (animals[0].rule, "~")
        np.testing.assert_array_equal(to_grid(pattern.cells), animals[0].body)


def test_a_preview_shows_whether_an_edit_kills_it(site, orbium):
    rule = site.read(orbium)["rule"]
    outcomes = [
        site.post(f"{orbium}/preview?begin=body", json={"rule": edited}).json()["class"]
        for edited in (rule, rule | {"R": 40}, with_kernel(rule, mu=0.3))
    ]
    assert outcomes == ["animal", "animal", "dead"]


def test_a_rule_that_cannot_run_is_refused(site, orbium):
    rule = site.read(orbium)["rule"]
    for edited in (
        rule | {"R": 1},
        with_kernel(rule, target=1),
        with_kernel(rule, sigma=0),
        rule | {"kernels": [*rule["kernels"], rule["kernels"][0] | {"radius": 5e-324, "rings": [1, 1, 1]}]},
    ):
        for action in ("preview", "variants"):
            assert site.post(f"{orbium}/{action}", json={"rule": edited}).status_code == 422


def test_a_kept_edit_is_a_child_in_the_library_whose_line_says_what_changed(site, orbium):
    parent = site.read(orbium)
    response = site.post(
        f"{orbium}/variants", json={"rule": with_kernel(parent["rule"], sigma=0.016), "name": "Wide"}
    )
    child = response.json()
    assert response.status_code == 201
    assert (child["parents"], child["in_library"], child["name"], child["origin"]) == (
        [parent["id"]],
        True,
        "Wide",
        "edit",
    )
    line = site.read(f"/individuals/{child['id']}/ancestors")
    assert [item["changes"] for item in line["items"]] == [
        [{"field": "sigma", "before": "0.015", "after": "0.016"}],
        [],
    ]
    assert line["complete"]
    short = site.read(f"/individuals/{child['id']}/ancestors", limit=1)
    assert (short["items"], short["complete"]) == (line["items"][:1], False)


def test_orbium_survives_in_the_middle_of_its_map_and_not_at_the_corners(site, orbium):
    found = site.read(f"{orbium}/survival", resolution=5)
    assert (found["mu"][2], found["sigma"][2]) == pytest.approx((0.15, 0.015))
    outcomes = found["outcomes"]
    assert (outcomes[2][2], outcomes[0][4], outcomes[4][0]) == ("animal", "dead", "non-animal")


def test_neighbours_are_the_nearest_descriptors_or_else_fingerprints(site, animals):
    run_id = site.launch()
    kept = [one.model_copy(update={"key": key}) for key, one in enumerate([*animals, animals[0]])]
    ids = site.commit(run_id, kept, placed={0: [0, 0], 1: [3, 4], 2: [0, 1], 3: [9, 9]})
    near = site.read(f"/individuals/{ids[0]}/neighbours", limit=2)
    assert [(item["card"]["individual_id"], item["distance"]) for item in near["items"]] == [
        (ids[2], 1),
        (ids[1], 5),
    ]
    site.commit(run_id, removed=(0,))
    near = site.read(f"/individuals/{ids[0]}/neighbours", limit=1)
    assert (near["space"], near["items"][0]["card"]["individual_id"]) == ("fingerprint", ids[3])


def test_a_checkpoint_that_cannot_be_read_gives_no_reconstruction(site, orbium):
    response = site.get(f"{orbium}/reconstruction")
    assert response.status_code == 409
    assert "checkpoint" in response.json()["detail"]
