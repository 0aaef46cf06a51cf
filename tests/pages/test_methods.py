"""Methods other than discover, from the launch form to an individual's page."""

import re

from playwright.sync_api import expect


def start(page, served):
    page.get_by_role("button", name="Start the run").click()
    page.wait_for_url(re.compile(r"/runs/\d+$"))
    return served.wait_for_run(int(page.url.rsplit("/")[-1]))


def test_a_population_with_no_cells_and_no_loss_is_launched_and_shown(page, served):
    page.goto("/launch?preset=novelty-local")
    page.get_by_role("spinbutton", name="Population").first.fill("80")
    page.get_by_role("spinbutton", name="Generations").first.fill("3")
    page.get_by_label("Seed", exact=True).fill("1")
    page.locator("summary", has_text="Descriptor").click()
    descriptor = page.get_by_role("group", name="Descriptor")
    descriptor.get_by_label("Kind").select_option("statistics")
    for measure in ("volume", "asymmetry", "speed"):
        descriptor.get_by_role("checkbox", name=measure).click()
    run = start(page, served)
    assert run["settings"]["descriptor"] == {"kind": "statistics", "measures": ["mass", "density", "speed"]}

    expect(page.get_by_role("group", name="Progress")).to_contain_text("Finished3 generations")
    expect(page.get_by_role("checkbox", name="Select No.").first).to_be_visible()
    elite = served.client.get(f"/api/runs/{run['id']}/archive").json()["items"][0]
    assert elite["cell"] is None
    for view in ("map", "dashboard"):
        served.client.get(f"/api/runs/{run['id']}/{view}").raise_for_status()
    page.goto(f"/individuals/{elite['individual_id']}")
    expect(page.get_by_text("nothing to reconstruct")).to_be_visible()


def test_the_form_starts_a_run_from_anothers_weights_and_says_when_they_do_not_fit(page, served, runs):
    page.goto("/launch?preset=quick")
    page.get_by_role("spinbutton", name="Generations").first.fill("1")
    page.get_by_role("spinbutton", name="Population").first.fill("100")
    source = page.get_by_role("spinbutton", name="Weights from")
    source.fill(str(runs.thesis))
    page.get_by_role("button", name="Start the run").click()
    expect(page.get_by_role("alert")).to_contain_text("trained with descriptor.kind = picture-vae")
    source.fill(str(runs.quick))
    assert start(page, served)["settings"]["weights_from"] == runs.quick
