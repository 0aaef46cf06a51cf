import socket
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from leniarium.lenia.catalogue import CatalogueUnavailable, fetch_catalogue, load_catalogue


@pytest.fixture
def mirror(shared_data):
    """The address of a local server of Chan's files."""
    handler = partial(SimpleHTTPRequestHandler, directory=shared_data / "chan")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def test_the_local_copy_is_used_when_it_is_named(shared_data):
    patterns = load_catalogue()
    assert (len(patterns), patterns[0].name) == (548, "Orbium unicaudatus")


@pytest.mark.parametrize("content", [None, "[]", "<html>"])
def test_a_bad_local_copy_says_how_to_get_the_catalogue(tmp_path, monkeypatch, content):
    monkeypatch.setenv("LENIARIUM_CATALOGUE", str(tmp_path / "copy.json"))
    if content:
        (tmp_path / "copy.json").write_text(content)
    with pytest.raises(CatalogueUnavailable, match=r"copy\.json.*Download https.*LENIARIUM_CATALOGUE"):
        load_catalogue()


def test_the_catalogue_is_downloaded_once(mirror, shared_data, tmp_path):
    path = fetch_catalogue(f"{mirror}/animals.json", tmp_path)
    assert path.read_bytes() == (shared_data / "chan" / "animals.json").read_bytes()
    assert fetch_catalogue(f"{mirror}/absent.json", tmp_path) == path


@pytest.mark.parametrize(
    ("name", "cause"), [("absent.json", "failed"), ("found-212.json", "not the expected")]
)
def test_a_wrong_download_is_not_kept(mirror, tmp_path, name, cause):
    with pytest.raises(CatalogueUnavailable, match=cause):
        fetch_catalogue(f"{mirror}/{name}", tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_silent_server_is_given_up_on(tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        pytest.raises(CatalogueUnavailable, match="Timeout"),
    ):
        fetch_catalogue(f"http://127.0.0.1:{silent.getsockname()[1]}/animals.json", tmp_path, timeout=0.1)
