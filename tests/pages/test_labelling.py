"""Labels, names and notes."""

import re
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect
from sqlalchemy import delete
from support.processes import Service, wait_for

from leniarium import read_patterns
from leniarium.limits import MAX_FOUNDERS, MAX_SELECTION
from leniarium.store.models import Elite

SYNTHETIC_RUN = Path(__file__).parents[2] / "benchmarks/synthetic_run.py"
MARKUP = "<img src=x onerror=alert(1)> <b>&amp; 'q\" 🦠"


def on_the_bench(page):
    return int(page.get_by_role("heading", name="No.").inner_text().removeprefix("No. "))


def test_one_key_labels_and_undo_takes_it_back(page, runs, copy_of, elites):
    run = copy_of(runs.quick)
    page.goto(f"/runs/{run}/label")
    given = {}
    for key, label in {
        "a": "animal",
        "n": "non-animal",
        "u": "unsure",
        "ArrowRight": None,
        "d": "dead",
    }.items():
        shown = on_the_bench(page)
        page.keyboard.press(key)
        expect(page.get_by_text(f"No. {shown}: {label or 'skipped'}")).to_be_visible()
        given[shown] = label

    page.keyboard.press("z")
    assert on_the_bench(page) == shown
    page.keyboard.press("s")
    wanted = {id: label for id, label in given.items() if label and id != shown}
    wait_for(lambda: [card["individual_id"] for card in elites(run, starred=True)] == [shown], "the star", 30)
    wait_for(
        lambda: {c["individual_id"]: c["label"] for c in elites(run) if c["label"]} == wanted, "labels", 30
    )


def test_the_next_animal_is_moving_before_its_turn(lively_page, runs, copy_of):
    lively_page.goto(f"/runs/{copy_of(runs.quick)}/label")
    line = lively_page.get_by_role("img", name="The individual to label").locator("img")
    expect(line.nth(1)).to_have_attribute("data-moving", "true")
    waiting = line.nth(1).get_attribute("src")
    lively_page.keyboard.press("a")
    expect(line.first).to_have_attribute("src", waiting)


def test_a_model_suggests_labels_and_stores_none(page, served, runs, copy_of, elites):
    run = copy_of(runs.thesis)
    taught = elites(run, sort="mass", order="asc")
    changes = [{"individual_id": card["individual_id"], "label": "dead"} for card in taught[:8]]
    changes += [{"individual_id": card["individual_id"], "label": "non-animal"} for card in taught[-8:]]
    served.client.post("/api/labels", json={"changes": changes}).raise_for_status()

    page.goto(f"/runs/{run}/label")
    expect(page.get_by_text(re.compile(r"Suggestion: .*\d+% sure"))).to_be_visible()
    expect(page.locator("dt:text-is('Held-out accuracy') + dd")).to_contain_text("%")
    assert sum(card["label"] is not None for card in elites(run)) == len(changes)


def test_a_selection_is_labelled_at_once_and_shows_as_disagreement(page, runs, copy_of, elites):
    run = copy_of(runs.quick)
    page.goto(f"/runs/{run}")
    selection = page.get_by_role("group", name="Selection")
    page.get_by_role("button", name="Select all").click()
    selection.get_by_role("button", name="Unsure").click()
    expect(page.get_by_text(f"{len(elites(run))} individuals labelled unsure")).to_be_visible()
    selection.get_by_role("button", name="Undo").click()
    wait_for(lambda: not elites(run, label="unsure"), "the undo", 30)

    selection.get_by_role("button", name="Clear the selection").click()
    for place in (0, 2):
        page.get_by_role("checkbox", name="Select No.").nth(place).check()
    selection.get_by_role("button", name="Non-animal").click()
    expect(page.get_by_text("Labelled non-animal", exact=True)).to_have_count(2)

    page.get_by_role("link", name="Agreement").click()
    expect(page.get_by_role("group", name="By automatic class")).to_contain_text("Animal 100%")
    expect(page.get_by_role("group", name="By your label")).to_contain_text("Non-animal 100%")
    page.get_by_role("link", name="See 2 disagreements").click()
    expect(page.get_by_role("article")).to_have_count(2)


def test_a_folded_selection_labels_whole_forms(page, runs, copy_of, elites):
    run = copy_of(runs.quick)
    first = elites(run, fold=True)[0]
    page.goto(f"/runs/{run}?fold=true")
    page.get_by_role("checkbox", name="Select No.").first.check()
    page.get_by_role("group", name="Selection").get_by_role("button", name="Animal", exact=True).click()
    expect(page.get_by_text("labelled animal.")).to_be_visible()
    assert elites(run, label="animal") == elites(run, form=first["individual_id"])


def test_a_filtered_form_keeps_the_labels_that_are_not_shown(page, served, ask, orbium):
    variant = {"rule": orbium["rule"] | {"T": orbium["rule"]["T"] * 1.003}}
    made = served.client.post(f"/api/individuals/{orbium['id']}/variants", json=variant).raise_for_status()
    hidden = made.json()["id"]
    served.client.put(f"/api/individuals/{hidden}/label", json={"label": "dead"}).raise_for_status()
    page.goto(f"/library?fold=true&label=none&form={hidden}")
    page.get_by_role("checkbox", name="Select ").check()
    selection = page.get_by_role("group", name="Selection")
    selection.get_by_role("button", name="Unsure").click()
    expect(page.get_by_text("labelled unsure.")).to_be_visible()
    assert [ask(f"individuals/{one}")["label"] for one in (orbium["id"], hidden)] == ["unsure", "dead"]
    selection.get_by_role("button", name="Undo").click()
    wait_for(lambda: ask(f"individuals/{orbium['id']}")["label"] is None, "the undo", 30)


def test_forms_labelled_across_an_outage_and_up_to_a_refusal_can_be_undone(page, runs, copy_of, elites):
    run = copy_of(runs.quick)
    page.goto(f"/runs/{run}?fold=true")
    fates = [
        lambda route: route.continue_(),
        lambda route: route.abort(),
        lambda route: route.continue_(),
        lambda route: route.continue_(
            url=re.sub(r"individuals/\d+", "individuals/99999999", route.request.url)
        ),
    ]
    page.route("**/form/label*", lambda route: fates.pop(0)(route))
    for place in range(3):
        page.get_by_role("checkbox", name="Select No.").nth(place).check()
    selection = page.get_by_role("group", name="Selection")
    selection.get_by_role("button", name="Unsure").click()
    saved = sum(card["form_size"] for card in elites(run, fold=True)[:2])
    expect(page.get_by_role("alert")).to_contain_text(f"Only {saved} labels could be saved")
    assert len(elites(run, label="unsure")) == saved
    selection.get_by_role("button", name="Undo").click()
    wait_for(lambda: not elites(run, label="unsure"), "the undo", 30)


def test_a_map_of_more_than_one_request_takes_is_labelled_and_undone(new_page, tmp_path):
    fill = [sys.executable, SYNTHETIC_RUN, "--data-dir", tmp_path, "--elites", str(MAX_SELECTION + 1)]
    run = int(subprocess.check_output(fill))
    with Service(tmp_path, workers=0) as service:

        def unsure():
            return service.client.get(f"/api/runs/{run}/archive?label=unsure&limit=1").json()["total"]

        page = new_page(service, reduced_motion="reduce")
        page.goto(f"/runs/{run}/map")
        page.get_by_role("button", name="Zoom out").click()
        expect(page.get_by_role("application")).to_have_attribute("data-dots", str(MAX_SELECTION + 1))
        page.get_by_role("button", name="Select all in view").click()
        selection = page.get_by_role("group", name="Selection")
        expect(selection).to_contain_text(f"To breed, select at most {MAX_FOUNDERS:,}")
        selection.get_by_role("button", name="Unsure").click()
        expect(page.get_by_text("individuals labelled unsure")).to_be_visible()
        assert unsure() == MAX_SELECTION + 1
        selection.get_by_role("button", name="Undo").click()
        wait_for(lambda: not unsure(), "the undo", 30)


def test_a_marked_individual_stays_listed_once_displaced(page, served, rows, runs, copy_of, elites, download):
    run = copy_of(runs.quick)
    page.goto(f"/runs/{run}")
    page.get_by_role("link", name="Marked").click()
    expect(page.get_by_text("Nothing is marked yet")).to_be_visible()

    displaced = elites(run)[0]["individual_id"]
    served.client.patch(f"/api/individuals/{displaced}", json={"name": "Keeper"}).raise_for_status()
    with rows.write() as session:
        session.execute(delete(Elite).filter_by(individual_id=displaced))
    page.reload()
    expect(page.get_by_role("article")).to_contain_text("Keeper")
    page.get_by_role("button", name="Download").click()
    saved = download(page.get_by_role("button", name="Save the file"))
    assert [pattern.name for pattern in read_patterns(saved)] == ["Keeper"]


def test_an_individuals_label_spreads_to_its_form_and_that_can_be_undone(page, runs, copy_of, elites):
    run = copy_of(runs.quick)
    chosen = max(elites(run, fold=True), key=lambda card: card["form_size"])["individual_id"]
    page.goto(f"/individuals/{chosen}")
    page.get_by_role("button", name="Unsure").click()
    page.get_by_role("button", name="Label its whole form").click()
    expect(page.get_by_text("labelled unsure.")).to_be_visible()
    assert elites(run, label="unsure") == elites(run, form=chosen)
    page.get_by_role("button", name="Undo").click()
    wait_for(lambda: [card["individual_id"] for card in elites(run, label="unsure")] == [chosen], "undo", 30)


def test_rejects_show_their_reason_and_take_labels(page, runs, copy_of, ask):
    run = copy_of(runs.quick)
    reason = ask(f"runs/{run}/rejected", order="desc")["items"][0]["rejection"]
    page.goto(f"/runs/{run}/rejected")
    expect(page.get_by_role("article").first).to_contain_text(reason, ignore_case=True)
    page.get_by_role("link", name="Label them with the keyboard").click()
    shown = on_the_bench(page)
    page.keyboard.press("d")
    wait_for(lambda: ask(f"individuals/{shown}")["label"] == "dead", "the label", 30)
    assert ask(f"individuals/{shown}")["rejection"]


def test_a_name_a_note_and_a_star_are_kept_and_stay_text(page, runs, copy_of, elites):
    run = copy_of(runs.quick)
    page.goto(f"/individuals/{elites(run)[0]['individual_id']}")
    page.get_by_label("Note", exact=True).fill(f"{MARKUP}\nsecond line")
    page.get_by_label("Name").fill(MARKUP)
    page.get_by_role("button", name="Star").click()
    expect(page.get_by_role("button", name="Star", pressed=True)).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)

    page.reload()
    expect(page).to_have_title(f"{MARKUP} · Leniarium")
    expect(page.get_by_label("Note", exact=True)).to_have_value(f"{MARKUP}\nsecond line")
    page.goto(f"/runs/{run}")
    page.get_by_role("checkbox", name="Starred").check()
    expect(page.get_by_role("article")).to_have_count(1)
    expect(page.get_by_role("article")).to_contain_text(MARKUP)


def test_a_note_is_saved_while_typing_on_going_back_and_on_closing(page, runs, copy_of, elites, ask):
    run = copy_of(runs.quick)
    individual = elites(run)[0]["individual_id"]
    note = page.get_by_label("Note", exact=True)

    def wait_for_note(text):
        wait_for(lambda: ask(f"individuals/{individual}")["note"] == text, f"the note {text!r}", 30)

    page.goto(f"/runs/{run}")
    page.get_by_role("article").get_by_role("link").first.click()
    note.fill("typed")
    wait_for_note("typed")
    note.fill("gone back")
    page.go_back()
    wait_for_note("gone back")

    page.go_forward()
    note.click()
    note.fill("closed")
    with page.expect_event("dialog") as warning:
        page.close(run_before_unload=True)
    warning.value.accept()
    wait_for_note("closed")
