"""The gallery, the map and the dashboard."""

import re

import numpy as np
from playwright.sync_api import expect

RECORD_DOTS = """const pen = CanvasRenderingContext2D.prototype, { arc, clearRect } = pen;
    pen.clearRect = function (...given) { window.dots = []; clearRect.apply(this, given); };
    pen.arc = function (x, y, radius, ...rest) {
      if (radius === 2.5) dots.push([x, y]);
      arc.call(this, x, y, radius, ...rest);
    };"""


def names(cards):
    return [f"No. {card['individual_id']}" for card in cards]


def expect_gallery_to_begin_with(page, cards):
    shown = page.get_by_role("article").locator(".name")
    for place, name in enumerate(names(cards[:4])):
        expect(shown.nth(place)).to_have_text(name)


def test_the_gallery_sorts_and_filters_and_its_url_remembers(page, runs, elites):
    page.goto(f"/runs/{runs.quick}")
    page.get_by_label("Sort by").select_option("mass")
    page.get_by_role("button", name="Highest first").click()
    lightest = elites(runs.quick, sort="mass", order="asc")
    expect_gallery_to_begin_with(page, lightest)

    middle = lightest[len(lightest) // 2]
    gait, most = middle["behaviour"]["name"], middle["statistics"]["mass"] * 1.001
    page.get_by_label("Behaviour").select_option(gait)
    page.get_by_role("button", name="More filters").click()
    page.get_by_role("combobox", name="Statistic").select_option("mass")
    page.get_by_label("At most").fill(str(most))
    page.get_by_role("button", name="Apply").click()
    page.reload()
    wanted = [c for c in lightest if c["behaviour"]["name"] == gait and c["statistics"]["mass"] <= most]
    expect_gallery_to_begin_with(page, wanted)

    page.get_by_role("combobox", name="Class").select_option("dead")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    page.get_by_role("button", name="Clear filters").click()
    expect_gallery_to_begin_with(page, elites(runs.quick))


def test_near_duplicates_fold_into_one_form_that_opens(page, served, ask, orbium):
    original, rule = orbium["id"], orbium["rule"]
    for factor in (1.001, 1.002):
        variant = {"rule": rule | {"T": rule["T"] * factor}}
        served.client.post(f"/api/individuals/{original}/variants", json=variant).raise_for_status()
    forms = ask("library", fold=True, order="desc")["items"]
    size = next(card["form_size"] for card in forms if card["form_size"] > 1)

    page.goto("/library")
    page.get_by_label("Fold near-duplicates").check()
    expect(page.get_by_text(re.compile(f"^{len(forms)} forms?$"))).to_be_visible()
    page.get_by_role("link", name=f"×{size}").first.click()
    expect(page.get_by_role("article")).to_have_count(size)


def test_a_long_gallery_holds_only_the_rows_in_view(page, ask, shared_data):
    catalogue = ask("collections/catalogue")
    page.goto("/library/catalogue")
    expect(page.get_by_role("article").first).to_contain_text(catalogue[0]["name"])
    page.keyboard.press("End")
    expect(page.get_by_role("article").last).to_contain_text(catalogue[-1]["name"])
    assert page.get_by_role("article").count() < 70 < len(catalogue)


def test_the_gallery_asks_for_two_animations_at_a_time(lively_page, runs):
    lively_page.add_init_script(
        """const plain = fetch; let open = 0; window.mostOpen = 0;
        window.fetch = async (request, ...rest) => {
          if (!request.url?.includes("animation.webp")) return plain(request, ...rest);
          mostOpen = Math.max(mostOpen, ++open);
          try { return await plain(request, ...rest); } finally { open--; }
        };"""
    )
    lively_page.goto(f"/runs/{runs.quick}")
    expect(lively_page.locator("img[data-moving=true]").nth(5)).to_be_attached()
    assert lively_page.evaluate("mostOpen") == 2


def test_the_map_pans_zooms_colours_and_opens_an_elite(page, runs, elites):
    page.goto(f"/runs/{runs.quick}/map")
    chart = page.get_by_role("application", name=f"Map of {len(elites(runs.quick))} elites")
    expect(chart).to_have_attribute("data-thumbnails", re.compile("^[1-9]"))
    page.wait_for_load_state("networkidle")
    whole = chart.get_attribute("data-dots")

    for colouring, legend in {"Class": "Animal", "Label": "No label", "Age": "Born in generation"}.items():
        page.get_by_role("button", name=colouring).click()
        expect(page.locator(".map .key")).to_contain_text(legend)

    for _ in range(5):
        chart.press("+")
    expect(chart).not_to_have_attribute("data-dots", whole)
    page.get_by_role("button", name="Show the whole map").click()
    expect(chart).to_have_attribute("data-dots", whole)
    chart.drag_to(chart, source_position={"x": 100, "y": 200}, target_position={"x": 900, "y": 200})
    expect(chart).not_to_have_attribute("data-dots", whole)

    page.get_by_role("button", name="Show the whole map").click()
    expect(chart).to_have_attribute("data-dots", whole)
    chart.press("Enter")
    page.get_by_role("article").get_by_role("link").click()
    expect(page.get_by_role("region", name="Statistics")).to_be_visible()


def test_the_maps_points_hold_still_as_elites_arrive(page, runs, copy_of, elites):
    run = copy_of(runs.thesis)  # its last rebuild is behind it
    page.add_init_script(RECORD_DOTS)
    page.goto(f"/runs/{run}/map")
    page.get_by_role("button", name="Zoom out").click()
    first_ids = {card["individual_id"] for card in elites(run)}
    expect(page.get_by_role("application")).to_have_attribute("data-dots", str(len(first_ids)))
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    first_dots = np.array(page.evaluate("window.firstDots = dots"))

    page.get_by_role("button", name="Extend").click()
    page.get_by_label("More generations").fill("3")
    page.get_by_role("button", name="Extend the run").click()
    expect(page.get_by_role("group", name="Progress")).to_contain_text("Finished9 generations")
    ids = {card["individual_id"] for card in elites(run)}
    assert ids - first_ids
    expect(page.get_by_role("application", name=f"Map of {len(ids)} elites")).to_be_visible()
    page.wait_for_function("() => String(dots) !== String(firstDots)")
    dots = np.array(page.evaluate("dots"))
    gaps = np.linalg.norm(first_dots[:, None] - dots, axis=2).min(axis=1)
    assert (gaps < 0.05).sum() >= len(ids & first_ids) > 0


def test_the_dashboard_shows_the_runs_figures_and_charts(page, runs, served):
    progress = served.run(runs.thesis)["progress"]
    page.goto(f"/runs/{runs.thesis}/dashboard")
    expect(page.locator("dt:text-is('Cells') + dd")).to_have_text(str(progress["cells"]))
    expect(page.locator("dt:text-is('Evaluations') + dd")).to_have_text(f"{progress['evaluations']:,}")
    expect(page.get_by_role("group", name="By class")).to_contain_text("%")
    for chart in ("fitness", "mass", "training loss", "Cells filled"):
        expect(page.get_by_role("img", name=chart)).to_be_visible()
