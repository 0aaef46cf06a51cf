"""An individual's pages."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from leniarium import read_patterns
from leniarium.lenia.formats import parse_patterns


@pytest.fixture
def animal(runs, elites, ask):
    """An elite that has a parent."""
    cards = elites(runs.quick, sort="generation")
    return next(one for card in cards if (one := ask(f"individuals/{card['individual_id']}"))["parents"])


def test_the_player_scrubs_changes_view_and_runs_on(page, animal):
    page.goto(f"/individuals/{animal['id']}")
    player = page.get_by_role("group", name="Player")
    expect(player).to_contain_text(re.compile("Step [1-9].*cells across"))
    grown = player.get_by_role("img").screenshot()

    player.get_by_role("slider", name="Step").press("Home")
    expect(player).to_contain_text(re.compile("Step 0 of.*cells across"))
    assert player.get_by_role("img").screenshot() != grown
    player.get_by_role("button", name="Whole world").click()
    expect(player).to_contain_text(f"{animal['size']} cells across")

    player.get_by_role("button", name="Run on").click()
    expect(player).to_contain_text("past its evaluation")
    player.get_by_role("button", name="Pause").click()
    expect(player.get_by_role("button", name="Play")).to_be_visible()
    for chart in ("kernel's height", "Growth against", "mass at each step", "path of its centre"):
        expect(page.get_by_role("img", name=chart)).to_be_visible()


def test_a_thesis_elite_shows_its_reconstruction(page, runs, elites):
    page.goto(f"/individuals/{elites(runs.thesis)[0]['individual_id']}")
    expect(page.get_by_role("region", name="Reconstruction").locator("img")).to_have_count(2)


def test_it_downloads_in_each_format_and_copies_for_chans_program(page, animal, download):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"/individuals/{animal['id']}")
    for name in ("WebP", "GIF"):
        assert Image.open(download(page.get_by_role("button", name=name))).format == name.upper()
    [saved] = read_patterns(download(page.get_by_role("button", name="JSON")))

    page.get_by_role("button", name="Copy for Chan").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    [copied] = parse_patterns(page.evaluate("navigator.clipboard.readText()"))
    assert copied.rule == saved.rule
    assert (copied.cells == saved.cells).all()
    assert saved.rule.kernels[0].mu == pytest.approx(animal["rule"]["kernels"][0]["mu"])


def test_its_kin_are_its_neighbours_and_its_line_of_ancestors(page, animal, ask):
    page.goto(f"/individuals/{animal['id']}")
    page.get_by_role("link", name="Kin", exact=True).click()
    nearest = ask(f"individuals/{animal['id']}/neighbours")["items"][0]["card"]["individual_id"]
    neighbours = page.get_by_role("region", name="Nearest neighbours").get_by_role("article")
    expect(neighbours.first).to_contain_text(f"No. {nearest}")

    line = page.get_by_role("region", name="Line of ancestors").get_by_role("listitem")
    expect(line.first).to_contain_text("The line begins here")
    expect(line.nth(-2)).to_contain_text(f"No. {animal['parents'][0]}")
    for change in ask(f"individuals/{animal['id']}/ancestors")["items"][0]["changes"]:
        expect(line.last).to_contain_text(f"{change['before']} → {change['after']}")


def test_orbium_is_not_new_and_stands_beside_its_likenesses(page, runs, shared_data):
    page.goto("/library/catalogue")
    page.get_by_label("Name or code").fill("Orbium unicaudatus")
    page.get_by_role("button", name="Orbium unicaudatus", exact=True).click()
    page.get_by_role("link", name="Is it new?").click()
    expect(page.get_by_role("heading", name="It is a known species")).to_be_visible()
    species = page.get_by_role("region", name="Nearest in Chan").get_by_role("article")
    expect(species.first).to_contain_text(re.compile("Orbium.*Same form"))
    expect(page.get_by_role("region", name="other runs").get_by_role("article").first).to_be_visible()


def test_a_changed_rule_shows_at_once_and_is_kept_as_a_child(page, orbium, ask):
    page.goto(f"/individuals/{orbium['id']}/tweak")
    expect(page.get_by_text("It ends as: animal")).to_be_visible()
    page.get_by_role("slider", name="μ").press("End")
    page.get_by_role("slider", name="σ").press("Home")
    expect(page.get_by_text("It ends as: dead")).to_be_visible()

    page.get_by_role("button", name="Draw the map").click()
    page.get_by_role("img", name="pairs of μ and σ").locator("rect.animal").first.click()
    expect(page.get_by_text("It ends as: dead")).to_be_hidden()
    page.get_by_label("Name for it").fill("Variant")
    page.get_by_role("button", name="Keep as a new individual").click()
    expect(page.get_by_role("heading", name="Variant")).to_be_visible()
    variant = ask(f"individuals/{page.url.rsplit('/')[-1]}")
    assert variant["parents"] == [orbium["id"]]
    assert variant["rule"] != orbium["rule"]
