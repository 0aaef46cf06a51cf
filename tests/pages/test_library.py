"""Bringing patterns in."""

import io
import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from support.processes import wait_for

from leniarium import read_patterns
from leniarium.lenia.formats import format_clipboard

RULE = "R=13 T=10 b=1 m=0.15 s=0.015"


@pytest.fixture
def adding(page):
    page.goto("/library/add")
    return page


def paste(page, text):
    page.get_by_label("Paste patterns").fill(text)
    page.get_by_role("button", name="Add to the library").click()


def upload(page, data):
    page.get_by_label("Upload a file").set_input_files(
        {"name": "a", "mimeType": "text/plain", "buffer": data}
    )


def entries(shared_data, first):
    listed = json.loads((shared_data / "chan/animals.json").read_text())
    return [entry for entry in listed if "params" in entry][first : first + 2]


def test_each_format_is_pasted_or_uploaded(adding, shared_data):
    shown = adding.get_by_role("article")
    listed, clipped = entries(shared_data, 2), entries(shared_data, 4)
    upload(adding, b"\xef\xbb\xbf" + json.dumps(listed).encode())
    expect(shown).to_contain_text([entry["name"] for entry in listed])
    paste(adding, "".join(f"{json.dumps(entry)},\n" for entry in clipped))
    expect(shown).to_contain_text([entry["name"] for entry in clipped])
    paste(adding, (shared_data / "chan/web-lines.txt").read_text().splitlines()[0])
    expect(shown).to_have_count(1)

    paste(adding, "0,0.5,0\n0.5,1,0.5\n")
    expect(adding.get_by_role("alert")).to_contain_text("rule")
    adding.get_by_label("Rule for a bare grid").fill(RULE)
    adding.get_by_role("button", name="Add to the library").click()
    expect(shown).to_contain_text(["Dead"])
    np.save(grid := io.BytesIO(), read_patterns(shared_data / "chan/animals.json")[0].cells[0])
    upload(adding, grid.getvalue())
    expect(shown).to_contain_text(["Gliding"])

    adding.get_by_role("link", name="Breed from these").click()
    expect(adding.get_by_role("heading", name="Starting from 1 founder")).to_be_visible()


def test_a_bad_entry_is_named_and_nothing_is_added(adding, shared_data, ask):
    good, bad = entries(shared_data, 6)
    before = ask("library")["total"]
    text = json.dumps([good, bad | {"name": "<b>Broken</b>", "cells": "3A?"}])
    paste(adding, text)
    expect(adding.get_by_role("alert")).to_contain_text(re.compile("entry 2.*<b>Broken</b>"))
    expect(adding.get_by_label("Paste patterns")).to_have_value(text)
    assert ask("library")["total"] == before


def test_a_rule_of_several_kernels_shows_each_kernel_and_channel(adding, shared_data):
    pattern = read_patterns(shared_data / "chan/found-231.json")[0]
    paste(adding, format_clipboard(pattern))
    adding.get_by_role("article").get_by_role("link").click()
    kernels = len(pattern.rule.kernels)
    expect(adding.get_by_role("table", name="Kernels").get_by_role("rowheader")).to_have_count(kernels)
    channels = adding.get_by_role("group", name="Channel").get_by_role("button")
    expect(channels).to_have_count(1 + pattern.rule.channels)
    adding.get_by_role("link", name="Change the rule").click()
    expect(adding.get_by_role("slider", name="μ")).to_have_count(kernels)
    expect(channels).to_have_count(1 + pattern.rule.channels)

    adding.get_by_role("button", name="Remove from library").click()
    adding.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(adding.get_by_role("heading", name="Library")).to_be_visible()


def test_the_gallery_filters_for_dividers(adding, shared_data):
    found = read_patterns(shared_data / "chan/found-212.json")
    paste(adding, format_clipboard(found[13]) + format_clipboard(found[41]))
    expect(adding.get_by_role("article")).to_contain_text(["Gliding", "Dividing"])
    adding.goto("/library")
    adding.get_by_label("Behaviour").select_option("dividing")
    expect(adding.get_by_role("article")).to_have_text([re.compile("Dividing · every")])


def test_scrolling_reaches_the_end_of_a_library_of_several_pages(page, served):
    specks = [
        {
            "name": f"Speck {number}",
            "params": {"R": 5, "T": 10, "b": "1", "m": 0.2 + number / 1000, "s": 0.01},
            "cells": "o!",
        }
        for number in range(130)
    ]
    served.client.post("/api/library", json=specks).raise_for_status()
    page.goto("/library?order=asc")
    expect(page.get_by_role("article").first).to_be_visible()
    last = page.get_by_text("Speck 129")
    wait_for(lambda: page.mouse.wheel(0, 2000) or last.is_visible(), "the last one", 60)
    expect(page.get_by_role("article").last).to_contain_text("Speck 129")
