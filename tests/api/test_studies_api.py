"""With no worker. tests/pages/test_studies_page.py follows a study to its report."""

import io
from zipfile import ZipFile

import pytest
from support.studies import TINY_STUDY


def launch(site, name):
    response = site.post("/studies", json=TINY_STUDY | {"name": name})
    assert response.status_code == 201, response.text
    return response.json()


def test_a_study_is_steered_changed_and_deleted_and_its_runs_stay(site):
    study = launch(site, "Steered")
    path, run_id = f"/studies/{study['id']}", study["runs"][0]["run_id"]
    assert [run["status"] for run in study["runs"]] == ["queued", "pending", "pending", "pending"]
    for action, status in (("pause", "paused"), ("resume", "queued"), ("cancel", "cancelled")):
        assert site.post(f"{path}/{action}").json()["status"] == status
        assert site.read(f"/runs/{run_id}")["status"] == status
    assert site.post(f"{path}/pause").status_code == 409

    changed = site.put(path, json=study["plan"] | {"seeds": [1, 2, 2**63 - 1]}).json()
    assert (changed["total"], changed["runs"][0]["run_id"]) == (6, run_id)
    assert changed["runs"][-1]["seed_text"] == changed["plan"]["seeds"][-1] == str(2**63 - 1)
    assert site.delete(path).status_code == 204
    assert (site.get(path).status_code, site.read(f"/runs/{run_id}")["status"]) == (404, "cancelled")


def test_studies_are_listed_newest_first_and_a_name_is_not_taken_twice(site):
    ids = [launch(site, name=name)["id"] for name in "abc"]
    first = site.read("/studies", limit=2)
    listed = first["items"] + site.read("/studies", limit=2, cursor=first["next"])["items"]
    assert [study["id"] for study in listed[:3]] == ids[::-1]
    assert site.post("/studies", json=TINY_STUDY | {"name": "a"}).status_code == 409
    assert site.put(f"/studies/{ids[1]}", json=TINY_STUDY | {"name": "a"}).status_code == 409


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"presets": []}, "a study needs from 1 to 16"),
        ({"presets": ["/etc/settings.toml"]}, "there is no preset"),
        ({"seeds": [1, 1]}, "given twice"),
        ({"overrides": {"population": 0}}, "setting population"),
    ],
)
def test_a_bad_plan_is_refused_and_nothing_is_stored(site, changes, cause):
    before = site.read("/studies"), site.read("/runs")
    for path in ("/studies/check", "/studies"):
        response = site.post(path, json=TINY_STUDY | changes)
        assert (response.status_code, cause in response.json()["detail"]) == (422, True)
    assert (site.read("/studies"), site.read("/runs")) == before


def test_a_study_file_is_read_without_launching_it(site):
    plan = site.post(
        "/studies/read?name=mine", content=b'\xef\xbb\xbfpresets = ["quick"]\r\nseeds = 2'
    ).json()
    assert (plan["name"], site.post("/studies/check", json=plan).json()["runs"]) == ("mine", 2)
    assert "UTF-8" in site.post("/studies/read", content=b"\xff\xfe").json()["detail"]
    assert "mine" not in [study["name"] for study in site.read("/studies")["items"]]


def test_a_report_with_no_finished_run_says_so_and_has_only_its_own_files(site):
    path = f"/studies/{launch(site, 'Empty')['id']}"
    report = site.read(f"{path}/report")
    assert (report["figures"], report["summary"]["warnings"][0][:19]) == ([], "Left out, of 4 runs")
    assert ZipFile(io.BytesIO(site.get(f"{path}/report.zip").content)).namelist() == list(report["data"])
    assert site.get(f"{path}/files/runs.csv").text.startswith("method,seed,status")
    assert {site.get(f"{path}/files/{name}").status_code for name in ("curves.svg", "leniarium.db")} == {404}
