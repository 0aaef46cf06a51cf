import csv
from zipfile import ZipFile

from playwright.sync_api import expect

STUDY = b'presets = ["novelty-only"]\nseeds = 2\ngenerations = 4\nsnapshots = 2\noverrides.population = 16'


def test_a_study_is_planned_run_read_and_given_another_seed(page, ask, download, serious_faults):
    page.goto("/studies")
    page.get_by_role("link", name="New study").click()
    page.get_by_label("Open a study file").set_input_files(
        {"name": "<b>Which.toml", "mimeType": "text/plain", "buffer": STUDY}
    )
    expect(page.get_by_label("Name", exact=True)).to_have_value("<b>Which")
    page.get_by_role("button", name="Add a method").click()
    second = page.get_by_role("group", name="Method 2", exact=True)
    second.get_by_label("Preset").select_option("novelty-only")
    second.get_by_label("Called").fill("swapped")
    second.get_by_label("Its own changes").fill("fitness.kind = movement")
    expect(page.get_by_role("alert")).to_contain_text("method 'swapped': movement fitness reads whole worlds")
    second.get_by_label("Its own changes").fill("fitness.kind = speed")
    expect(page.get_by_text("4 runs, about")).to_be_visible()
    assert not serious_faults(page)
    page.get_by_role("button", name="Start the study").click()

    progress = page.get_by_role("group", name="Progress")
    expect(page.get_by_role("heading", name="<b>Which")).to_be_visible()
    expect(progress).to_contain_text("4 of 4 runs finished")
    expect(page.get_by_role("table", name="In the common space").get_by_role("row").last).to_contain_text(
        "swapped2"
    )
    expect(page.get_by_role("img", name="Over evaluations")).to_be_visible()
    assert not serious_faults(page)
    page.get_by_role("link", name="Tests").click()
    expect(page.get_by_role("region", name="Niche sparsity")).to_contain_text("H = ")
    path = "studies/" + page.url.split("/")[-2]
    before = [run["run_id"] for run in ask(path)["runs"]]

    page.get_by_role("link", name="Change").click()
    page.get_by_label("Seeds").fill("3")
    page.get_by_role("button", name="Save and go on").click()
    expect(progress).to_contain_text("6 of 6 runs finished")
    assert [run["run_id"] for run in ask(path)["runs"]][:4] == before
    with ZipFile(download(page.get_by_role("button", name="Download"))) as files:
        runs = list(csv.DictReader(files.read("runs.csv").decode().splitlines()))
        assert "gallery.svg" in files.namelist()
    assert [(run["method"], run["seed"]) for run in runs[2:4]] == [("novelty-only", "3"), ("swapped", "1")]

    page.set_viewport_size({"width": 360, "height": 720})
    page.get_by_role("button", name="Use the dark theme").click()
    for view in ("Niches", "Data", "Runs"):
        page.get_by_role("navigation", name="Views of the study").get_by_role("link", name=view).click()
        expect(page.locator(".busy")).to_have_count(0)
        assert not serious_faults(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("link", name="swapped, seed 3: finished").click()
    expect(page.get_by_role("heading", name="swapped, seed 3 (<b>Which)")).to_be_visible()
