"""From the front page to a downloaded animal."""

import re

from PIL import Image
from playwright.sync_api import expect
from support.processes import wait_for

from leniarium import read_patterns


def changes(picture):
    first = picture.screenshot()
    return wait_for(lambda: picture.screenshot() != first, "the picture to change", 60)


def test_a_newcomer_finds_labels_and_downloads_an_animal(lively_page, download, leniarium, tmp_path):
    page = lively_page
    streams = []
    page.on("request", lambda request: "/events" in request.url and streams.append(request.url))
    page.goto("/")
    assert changes(page.locator("img[data-moving=true]").first)

    page.get_by_role("button", name="Start a quick run").click()
    progress = page.get_by_role("group", name="Progress")
    expect(progress).to_contain_text("Running")
    expect(progress).to_contain_text(re.compile(r"(Exploring|Warm-up), \d+"))
    expect(progress).to_contain_text(re.compile(r"[1-9]\d* elite"))
    assert changes(page.get_by_role("article").locator("img[data-moving=true]").first)
    page.get_by_role("button", name="Pause", exact=True).click()
    expect(progress).to_contain_text("Paused")
    assert len(streams) == 1

    page.get_by_role("article").get_by_role("link").first.click()
    expect(page.get_by_role("region", name="Statistics")).to_contain_text("Speed")
    expect(page.get_by_role("region", name="Rule")).to_contain_text("R = ")
    assert changes(page.get_by_role("img", name="Its life"))
    page.get_by_role("button", name="Animal", exact=True).click()
    expect(page.get_by_role("button", name="Animal", exact=True, pressed=True)).to_be_visible()

    page.get_by_role("link", name=re.compile(r"^Run \d+")).click()
    page.get_by_role("button", name="Download").click()
    page.get_by_label("Only those labelled").select_option("animal")
    saved = download(page.get_by_role("button", name="Save the file"))
    assert len(read_patterns(saved)) == 1

    replay = leniarium("simulate", saved, "--steps", 20, "--out", tmp_path / "replay.webp")
    assert replay.wait() == 0, replay.output
    assert Image.open(tmp_path / "replay.webp").size[0] > 0


def test_with_reduced_motion_animals_hold_still_until_asked(page):
    animations = []
    page.on("request", lambda request: "animation.webp" in request.url and animations.append(request.url))
    page.goto("/")
    expect(page.get_by_role("article").first).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert not animations

    page.get_by_role("button", name="Let the animals move").click()
    expect(page.locator("img[data-moving=true]").first).to_be_visible()


def test_a_shipped_animal_opens_as_an_individual(page, ask):
    name = ask("collections/starters")[0]["name"]
    page.goto("/")
    page.get_by_role("article").get_by_role("button").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page.get_by_role("button", name="Remove from library")).to_be_visible()
