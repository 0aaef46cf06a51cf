"""Every view, for every visitor."""

import pytest
from playwright.sync_api import expect
from support.processes import Service


@pytest.fixture
def views(served, runs, copy_of, elites):
    run = copy_of(runs.quick)
    first, second = (card["individual_id"] for card in elites(run)[:2])
    for individual, label in ((first, "animal"), (second, "dead")):
        served.client.put(f"/api/individuals/{individual}/label", json={"label": label}).raise_for_status()
    return [
        *("/", "/launch", "/runs", "/nowhere", "/runs/999999", f"/compare?run={run}&run={runs.thesis}"),
        *("/studies", "/studies/999999"),
        *(f"/library{tab}" for tab in ("", "/add", "/starters")),
        *(f"/runs/{run}{tab}" for tab in ("", f"/map?picked={first}", "/dashboard", "/label", "/agreement")),
        *(f"/runs/{run}{tab}" for tab in ("/rejected", "/marked")),
        *(f"/individuals/{first}{tab}" for tab in ("", "/novelty", "/kin", "/tweak")),
    ]


def settle(page):
    page.wait_for_load_state("networkidle")
    expect(page.locator(".busy")).to_have_count(0)


def test_every_view_passes_axe_and_fits_the_window(new_page, served, views, serious_faults):
    page, faults = new_page(served, reduced_motion="reduce"), []
    looks = [("dark", 360), ("light", 1280)]
    for view in views:
        looks.reverse()  # so that every other view is first loaded dark and narrow
        page.goto(view)
        for scheme, width in looks:
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 720})
            expect(page.locator("html")).to_have_attribute("data-theme", scheme)
            settle(page)
            faults += [(view, scheme, fault) for fault in serious_faults(page)]
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                faults.append((view, scheme, "wider than the window"))
    assert not faults


def test_the_selection_bar_and_a_dialog_pass_axe(page, runs, serious_faults):
    page.goto(f"/runs/{runs.quick}")
    page.get_by_role("checkbox", name="Select No.").first.check()
    assert not serious_faults(page)
    page.get_by_role("button", name="Delete").click()
    settle(page)
    assert not serious_faults(page)


def test_the_sign_in_page_passes_axe(new_page, tmp_path, serious_faults):
    with Service(tmp_path, workers=0, env={"LENIARIUM_TOKEN": "a-token-for-this-test"}) as service:
        for scheme in ("light", "dark"):
            page = new_page(service, color_scheme=scheme, reduced_motion="reduce")
            page.goto("/")
            page.get_by_label("Token").fill("wrong")
            page.keyboard.press("Enter")
            expect(page.get_by_role("alert")).to_be_visible()
            assert not serious_faults(page)


def test_the_chosen_theme_outlasts_a_reload(page):
    page.goto("/runs")
    body = page.locator("body")
    light = body.evaluate("body => getComputedStyle(body).backgroundColor")
    page.get_by_role("button", name="Use the dark theme").click()
    page.reload()
    expect(page.get_by_role("button", name="Use the light theme")).to_be_visible()
    expect(body).not_to_have_css("background-color", light)


def tab_to(page, target):
    expect(target).to_be_attached()
    for _ in range(60):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"Tab never reaches {target}")


def test_the_keyboard_alone_opens_and_labels_an_elite(page, runs, copy_of):
    page.goto(f"/runs/{copy_of(runs.quick)}")
    tab_to(page, page.get_by_role("article").get_by_role("link").first)
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("button", name="Dead"))
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Dead", pressed=True)).to_be_focused()
