import io

import pytest

from leniarium.limits import MAX_SEED


def test_a_launched_run_is_queued_with_its_overrides_and_its_seed(site):
    response = site.post(
        "/runs", json={"preset": "quick", "seed": MAX_SEED, "overrides": {"generations": 20}}
    )
    assert response.status_code == 201
    run = site.read(f"/runs/{response.json()['id']}")
    assert (run["status"], run["generation"], run["settings"]["generations"]) == ("queued", 0, 20)
    assert (run["seed"], run["seed_text"]) == (MAX_SEED, str(MAX_SEED))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"preset": "quik"}, "quick"),
        ({"preset": "/etc/passwd"}, "preset"),
        ({"preset": "quick", "overrides": {"generatons": 3}}, "generations"),
        ({"preset": "quick", "overrides": {"population": 10**9}}, "population"),
        ({"preset": "quick", "overrides": {"size": "large"}}, "size"),
        ({"preset": "quick", "seed": -1}, "seed"),
        ({"preset": "quick", "seed": 2**63}, "seed"),
        ({"preset": "quick", "seed": True}, "seed"),
        ({"preset": "quick", "sead": 1}, "sead"),
        ({"preset": "quick", "name": "a\0b"}, "NUL"),
        ({"preset": "quick", "founders": [10**15]}, "no individual"),
    ],
)
def test_a_bad_launch_is_refused_with_its_cause_and_stores_nothing(sqlite_site, body, cause):
    before = sqlite_site.read("/runs")
    response = sqlite_site.post("/runs", json=body)
    assert response.status_code in (404, 422)
    assert cause in response.json()["detail"]
    assert sqlite_site.read("/runs") == before


@pytest.mark.parametrize(
    "text",
    [
        '{"overrides": {"minutes": NaN}}',
        '{"overrides": {"description": "\\ud800"}}',
        '{"name": "\\ud800"}',
        '{"\\ud800": 1}',
        '{"preset": ',
        "[" * 100_000,
    ],
    ids=range(6),
)
def test_json_that_could_not_be_stored_or_sent_back_is_refused(sqlite_site, text):
    response = sqlite_site.post("/runs", content=text, headers={"Content-Type": "application/json"})
    assert response.status_code in (400, 422)
    assert response.json()["detail"]


@pytest.mark.parametrize("number", [0, -1, 999_999, 2**63, 10**40])
def test_an_id_that_names_nothing_is_a_404(site, number):
    for path in ("", "/archive", "/events", "/elites", "/map", "/dashboard", "/export", "/queue"):
        assert site.get(f"/runs/{number}{path}").json() == {"detail": f"there is no run {number}"}
    for path in ("", "/thumbnail.webp", "/animation.webp", "/ancestors", "/pattern.json"):
        response = site.get(f"/individuals/{number}{path}")
        assert (response.status_code, response.json()["detail"]) == (404, f"there is no individual {number}")
    assert site.put(f"/individuals/{number}/label", json={"label": "dead"}).status_code == 404
    assert site.patch(f"/individuals/{number}", json={"starred": True}).status_code == 404


def test_a_run_is_paused_resumed_cancelled_and_extended(site):
    run = f"/runs/{site.launch()}"
    steps = [site.post(f"{run}/{verb}").json()["status"] for verb in ("pause", "resume", "cancel")]
    assert steps == ["paused", "queued", "cancelled"]
    assert site.post(f"{run}/resume").status_code == 409
    extended = site.post(f"{run}/extend", json={"generations": 7}).json()
    assert (extended["status"], extended["settings"]["generations"]) == ("queued", 7)


def test_runs_are_listed_newest_first_a_page_at_a_time(site):
    ids = [site.launch() for _ in range(3)]
    first = site.read("/runs", limit=2)
    second = site.read("/runs", limit=2, cursor=first["next"])
    assert [run["id"] for run in first["items"] + second["items"]][:3] == ids[::-1]


def test_a_clone_has_the_settings_and_founders_of_its_original(site, animals):
    _, founders = site.run_of(animals)
    original = site.read(f"/runs/{site.launch(founders=founders, overrides={'generations': 3})}")
    clone = site.post(f"/runs/{original['id']}/clone", json={"seed": "5", "overrides": {"minutes": 2}}).json()
    assert clone["settings"] == original["settings"] | {"minutes": 2}
    assert (clone["founders"], clone["seed"]) == (founders, 5)


def test_a_name_is_kept_as_it_was_typed(site):
    name = "<b>'; DROP TABLE runs; -- 生命"
    run_id = site.launch()
    site.patch(f"/runs/{run_id}", json={"name": name})
    assert site.read(f"/runs/{run_id}")["name"] == name


def test_deleting_says_which_labels_go_and_spares_the_library(site, animals):
    run_id, ids = site.run_of(animals)
    site.post("/labels", json={"changes": [{"individual_id": one, "label": "animal"} for one in ids]})
    site.put(f"/library/{ids[0]}")
    site.get(f"/individuals/{ids[1]}/thumbnail.webp")
    foreseen = site.read(f"/runs/{run_id}/deletion")
    assert foreseen["labels"] == {"animal": 2}
    assert site.delete(f"/runs/{run_id}").json() == foreseen
    assert site.get(f"/runs/{run_id}").status_code == 404
    assert site.get(f"/individuals/{ids[1]}/thumbnail.webp").status_code == 404
    assert site.read(f"/individuals/{ids[0]}")["label"] == "animal"


def test_an_exported_run_imports_with_its_labels(site, animals):
    run_id, ids = site.run_of(animals, name="first")
    site.put(f"/individuals/{ids[1]}/label", json={"label": "unsure"})
    exported = site.get(f"/runs/{run_id}/export")
    assert 'filename="first.leniarium"' in exported.headers["content-disposition"]
    copy = site.post("/runs/import", content=io.BytesIO(exported.content))
    assert copy.status_code == 201, copy.text
    labels = [item["label"] for item in site.read(f"/runs/{copy.json()['id']}/archive")["items"]]
    assert labels == [None, "unsure", None]
    assert site.post("/runs/import", content=exported.content[:-100]).status_code == 422


def test_the_launch_form_gets_presets_a_schema_and_an_estimate(sqlite_site):
    presets = {preset["name"]: preset for preset in sqlite_site.read("/presets")}
    assert {"discover", "quick", "random", "thesis-1", "thesis-4"} <= presets.keys()
    assert presets["thesis-4"]["needs_catalogue"]
    assert sqlite_site.read("/settings/schema")["properties"].keys() == presets["quick"]["settings"].keys()
    short, long = (
        sqlite_site.post("/settings/check", json={"preset": "quick", "overrides": {"generations": n}}).json()
        for n in (2, 20)
    )
    assert 0 < short["estimate_seconds"] < long["estimate_seconds"]
