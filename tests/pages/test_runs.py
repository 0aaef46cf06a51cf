"""Launching runs, and looking after them."""

import re

from playwright.sync_api import expect

from leniarium.store.clock import Now
from leniarium.store.lifecycle import get_run


def shown_run(page, served):
    page.wait_for_url(re.compile(r"/runs/\d+$"))
    return served.run(int(page.url.rsplit("/")[-1]))


def confirm(page, opener, action):
    page.get_by_role("button", name=opener, exact=True).click()
    page.get_by_role("dialog").get_by_role("button", name=action).click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_the_form_explains_checks_and_launches_and_the_run_extends(page, served):
    page.goto("/launch")
    page.get_by_role("radio", name=re.compile("^quick")).check()
    population = page.get_by_role("spinbutton", name="Population").first
    expect(population).to_have_accessible_description(re.compile("at most 10,000"))
    population.fill("10001")
    expect(page.get_by_role("alert")).to_contain_text("population")
    population.fill("100")
    page.get_by_role("spinbutton", name="Generations").first.fill("1")
    expect(page.get_by_text(re.compile(r"About \d+ s"))).to_be_visible()
    page.get_by_label("Name", exact=True).fill("<i>Pond</i>")
    page.get_by_label("Seed", exact=True).fill(str(2**63 - 1))
    page.get_by_role("button", name="Start the run").click()

    run = shown_run(page, served)
    assert (run["preset"], run["seed"], run["settings"]["generations"]) == ("quick", 2**63 - 1, 1)
    expect(page.get_by_role("heading", level=1)).to_have_text("<i>Pond</i>")
    progress = page.get_by_role("group", name="Progress")
    expect(progress).to_contain_text("Finished1 generation")
    confirm(page, "Extend", "Extend the run")
    expect(progress).to_contain_text("Finished2 generations")


def test_the_runs_page_shows_each_workers_device(page, ask, runs):
    (worker,) = ask("workers")
    page.goto("/runs")
    row = page.get_by_role("table", name="Workers and their devices").get_by_role("row", name=worker["name"])
    expect(row.get_by_role("cell").first).to_have_text(worker["device"])


def test_parts_that_do_not_fit_together_are_refused_before_launch(page):
    page.goto("/launch?preset=thesis-2")
    expect(page.get_by_text(re.compile(r"About \d+ min"))).to_be_visible()
    page.locator("summary", has_text="Archive").click()
    kind = page.get_by_role("group", name="Archive").get_by_label("Kind")
    kind.select_option("forms")
    expect(page.get_by_role("alert")).to_contain_text("evaluation.kind")
    kind.select_option("cvt")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_failed_run_shows_its_cause_and_offers_to_resume(page, served, runs):
    settings = served.run(runs.thesis)["settings"]
    settings["descriptor"]["rate"] = 1e6
    run = served.launch("thesis-2", **settings)
    page.goto(f"/runs/{run}/dashboard")
    expect(page.get_by_role("alert")).to_have_text(served.wait_for_run(run, "failed")["error"])
    expect(page.get_by_role("button", name="Resume")).to_be_visible()


def test_breeding_starts_from_the_selection_and_fills_the_map_until_cancelled(page, served, runs, elites):
    page.goto(f"/runs/{runs.quick}")
    for place in range(2):
        page.get_by_role("checkbox", name="Select No.").nth(place).check()
    page.get_by_role("link", name="Breed").click()
    expect(page.get_by_role("heading", name="Starting from 2 founders")).to_be_visible()
    page.get_by_role("checkbox", name="starred").check()
    page.get_by_role("spinbutton", name="Population").first.fill("40")
    page.get_by_role("button", name="Start the run").click()

    run = shown_run(page, served)
    assert run["founders"] == [card["individual_id"] for card in elites(runs.quick)[:2]]
    assert run["settings"]["favour_starred"]
    progress = page.get_by_role("group", name="Progress")
    page.get_by_role("button", name="Pause", exact=True).click()
    expect(progress).to_contain_text("Paused")
    page.get_by_role("button", name="Resume").click()
    expect(progress).to_contain_text("Running")
    page.get_by_role("link", name="Map").click()
    chart = page.get_by_role("application")
    expect(chart).not_to_have_attribute("aria-label", chart.get_attribute("aria-label"))
    confirm(page, "Cancel", "Cancel the run")
    expect(progress).to_contain_text("Cancelled")

    page.get_by_role("button", name="Extend").click()
    page.get_by_label("More minutes").fill("0.01")
    page.get_by_role("button", name="Extend the run").click()
    expect(progress).to_contain_text("Finished")


def test_a_run_says_when_it_has_stalled_or_its_descriptors_have_collapsed(page, rows, runs, copy_of):
    run = copy_of(runs.quick)
    with rows.write() as session:
        row = get_run(session, run, lock=True)
        row.progress = row.progress | {"collapsed": True}
        row.status, row.worker_id, row.leased_until = "running", "a silent worker", Now() + 3600
        row.advanced_at = row.woken_at = Now() - 3600
    page.goto(f"/runs/{run}")
    stalled = page.get_by_role("status").filter(has_text="has committed nothing")
    expect(stalled).to_be_visible()
    expect(page.get_by_role("status").filter(has_text="descriptors have collapsed")).to_be_visible()
    confirm(page, "Cancel", "Cancel the run")
    expect(stalled).to_be_hidden()


def test_a_clone_has_the_settings_of_its_original(page, served, runs):
    page.goto(f"/runs/{runs.thesis}")
    page.get_by_role("link", name="Clone").click()
    page.get_by_role("button", name="Start the run").click()
    clone = shown_run(page, served)
    served.client.post(f"/api/runs/{clone['id']}/cancel")
    assert clone["id"] != runs.thesis
    assert clone["settings"] == served.run(runs.thesis)["settings"]


def test_a_run_is_exported_imported_renamed_and_compared(page, served, runs, download, elites, copy_of):
    other = copy_of(runs.thesis)  # new, so that it is on the first page of runs
    page.goto(f"/runs/{runs.quick}")
    page.get_by_role("button", name="Download").click()
    page.get_by_label("Format").select_option("run")
    saved = download(page.get_by_role("button", name="Save the file"))

    page.get_by_role("link", name="Runs", exact=True).click()
    page.get_by_label("Import a run").set_input_files(
        {"name": "x", "mimeType": "text/plain", "buffer": b"no"}
    )
    expect(page.get_by_role("alert")).to_contain_text("run file")
    page.get_by_label("Import a run").set_input_files(saved)
    assert len(elites(shown_run(page, served)["id"])) == len(elites(runs.quick))
    page.get_by_role("button", name="Rename").click()
    page.get_by_role("textbox", name="Name").fill("Brought in")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Brought in")

    page.get_by_role("link", name="Runs", exact=True).click()
    page.get_by_label("Compare Brought in").check()
    page.get_by_label(f"Compare Run {other}", exact=True).check()
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("table", name="Results")).to_contain_text("Forms also in Brought in")
    expect(page.get_by_role("table", name="Settings that differ")).to_contain_text("population")


def test_deleting_says_which_labels_go(page, served, runs, copy_of, elites):
    run = copy_of(runs.quick)
    for card, label in zip(elites(run), ["animal", "animal", "dead"], strict=False):
        served.client.put(f"/api/individuals/{card['individual_id']}/label", json={"label": label})
    page.goto(f"/runs/{run}")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text("These labels go with it: 2 animal, 1 dead.")
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("heading", name="Runs", exact=True)).to_be_visible()

    page.goto(f"/runs/{run}")
    expect(page.get_by_role("alert")).to_contain_text(f"run {run}")
