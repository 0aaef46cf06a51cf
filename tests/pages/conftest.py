"""One served installation with two finished runs, and pages that visit it."""

from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from support.processes import Service

from leniarium.config import load_config
from leniarium.store.database import open_database

PATIENCE = 120_000  # milliseconds; a fresh clone compiles the engine on first use
TINY_THESIS = {
    "size": 64,
    "steps": 100,
    "population": 32,
    "generations": 6,
    "warmup.generations": 2,
    "archive.cells": 200,
    "rebuilds": [0, 3],
}
AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
SERIOUS_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def built():
    assert files("leniarium_frontend").joinpath("static/index.html").is_file(), "run `npm run build` first"


@pytest.fixture(scope="session")
def served(built, tmp_path_factory):
    with Service(tmp_path_factory.mktemp("pages")) as service:
        yield service


@pytest.fixture(scope="session")
def runs(served):
    """The ids of two runs that tests only read. `copy_of` gives one to change."""
    runs = SimpleNamespace(
        quick=served.launch(generations=3, population=250), thesis=served.launch("thesis-2", **TINY_THESIS)
    )
    served.wait_for_run(runs.quick)
    served.wait_for_run(runs.thesis)
    return runs


@pytest.fixture(scope="session")
def ask(served):
    """The JSON of a GET under /api."""
    return lambda path, **query: served.client.get(f"/api/{path}", params=query).raise_for_status().json()


@pytest.fixture(scope="session")
def elites(ask):
    """A run's elites, in the gallery's order unless another is given."""
    usual = {"limit": 5000, "sort": "fitness", "order": "desc"}
    return lambda run, **query: ask(f"runs/{run}/archive", **usual | query)["items"]


@pytest.fixture(scope="session")
def orbium(served, ask, shared_data):
    """The catalogue's first animal, as an individual of the library."""
    added = served.client.post("/api/collections/catalogue/library", json={"indices": [0]}).raise_for_status()
    return ask(f"individuals/{added.json()['items'][0]['individual_id']}")


@pytest.fixture
def rows(served):
    """The served database, for states that a short search does not reach."""
    database = open_database(load_config(data_dir=served.data_dir))
    yield database
    database.close()


@pytest.fixture
def copy_of(served):
    def copy(run):
        exported = served.client.get(f"/api/runs/{run}/export").raise_for_status().content
        return served.client.post("/api/runs/import", content=exported).raise_for_status().json()["id"]

    return copy


@pytest.fixture
def new_page(browser, built):
    """Opens pages. The test fails if one throws, breaks the content policy, or asks another host."""
    contexts, faults = [], []

    def open_page(service, **options):
        context = browser.new_context(base_url=service.url, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        own = (service.url, "blob:", "data:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page, served):
    """A visitor for whom animals hold still, which spares the server their animations."""
    return new_page(served, reduced_motion="reduce")


@pytest.fixture
def lively_page(new_page, served):
    return new_page(served)


@pytest.fixture
def serious_faults():
    """What axe finds wrong with a page as it stands."""

    def find(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text("utf-8"))
        return page.evaluate(SERIOUS_FAULTS)

    return find


@pytest.fixture
def download():
    """Clicks a control, and gives the path of the file that it saves."""

    def click(control):
        with control.page.expect_download() as saving:
            control.click()
        return saving.value.path()

    return click
