"""The page when the server asks for a token, lacks something, or goes away."""

import pytest
from playwright.sync_api import expect
from support.processes import Service, wait_for
from support.servers import PostgreSQL

TOKEN = "a-token-for-this-test"


@pytest.fixture(scope="module")
def bare(built, tmp_path_factory):
    """A server with a token, no worker and no catalogue."""
    folder = tmp_path_factory.mktemp("bare")
    env = {"LENIARIUM_TOKEN": TOKEN, "LENIARIUM_CATALOGUE": folder / "absent.json"}
    with Service(folder, workers=0, env=env) as service:
        service.client.headers["Authorization"] = f"Bearer {TOKEN}"
        yield service


@pytest.fixture
def visitor(new_page, bare):
    page = new_page(bare, reduced_motion="reduce")
    page.goto(f"/#token={TOKEN}")
    expect(page.get_by_role("button", name="Start a quick run")).to_be_visible()
    return page


def test_the_page_signs_in_once(new_page, bare):
    page = new_page(bare)
    page.goto("/library/add")
    page.get_by_label("Token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("token")
    page.get_by_label("Token").fill(TOKEN)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Paste patterns")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Paste patterns")).to_be_visible()


def test_a_sign_in_link_leaves_no_token_in_the_address(visitor):
    assert TOKEN not in visitor.url


def test_a_run_says_when_no_worker_is_there(visitor):
    visitor.get_by_role("button", name="Start a quick run").click()
    expect(visitor.get_by_role("status").filter(has_text="No worker")).to_be_visible()


def test_novelty_says_when_the_catalogue_is_absent(visitor):
    visitor.get_by_role("article").get_by_role("button").first.click()
    visitor.get_by_role("link", name="Is it new?").click()
    expect(visitor.get_by_role("region", name="Nearest in Chan")).to_contain_text("LENIARIUM_CATALOGUE")


def test_a_label_given_while_the_server_is_down_is_saved_when_it_is_back(visitor, bare):
    visitor.get_by_role("article").get_by_role("button").first.click()
    expect(visitor.get_by_role("group", name="Player")).to_contain_text("cells across")
    individual = visitor.url.rsplit("/")[-1]

    bare.kill()
    visitor.get_by_role("button", name="Unsure").click()
    expect(visitor.get_by_text("The server is not answering")).to_be_visible()
    bare.start()
    expect(visitor.get_by_role("button", name="Unsure", pressed=True)).to_be_visible()
    expect(visitor.get_by_text("The server is not answering")).to_be_hidden()
    assert wait_for(lambda: bare.client.get(f"/api/individuals/{individual}").json()["label"]) == "unsure"


def test_a_label_a_star_and_a_note_wait_for_the_database_to_restart(new_page, redis_server, tmp_path):
    with PostgreSQL() as postgresql:
        env = {"LENIARIUM_DATABASE_URL": postgresql.new_database(), "LENIARIUM_BROKER_URL": redis_server.url}
        with Service(tmp_path, workers=0, env=env) as service:
            page = new_page(service, reduced_motion="reduce")
            page.goto("/")
            page.get_by_role("article").get_by_role("button").first.click()
            expect(page.get_by_role("group", name="Player")).to_contain_text("cells across")

            postgresql.stop()
            page.get_by_role("button", name="Unsure").click()
            page.get_by_label("Note", exact=True).fill("kept")
            page.get_by_role("button", name="Star").click()
            expect(page.get_by_text("The server is not answering")).to_be_visible()
            postgresql.start()
            expect(page.get_by_role("button", name="Star", pressed=True)).to_be_visible()
            saved = service.client.get(f"/api/individuals/{page.url.rsplit('/')[-1]}").json()
            assert (saved["label"], saved["note"]) == ("unsure", "kept")


def test_a_watched_run_stays_live_across_a_restart(visitor, bare):
    run = bare.launch()
    visitor.goto(f"/runs/{run}")
    progress = visitor.get_by_role("group", name="Progress")
    expect(progress).to_contain_text("Queued")

    bare.kill()
    expect(visitor.get_by_text("The server is not answering")).to_be_visible()
    bare.start()
    bare.client.post(f"/api/runs/{run}/pause").raise_for_status()
    expect(progress).to_contain_text("Paused")
    # A paused run's page asks for nothing by itself, so only the stream can bring this.
    bare.client.post(f"/api/runs/{run}/cancel").raise_for_status()
    expect(progress).to_contain_text("Cancelled")
