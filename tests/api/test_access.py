import re
from http.client import HTTPConnection

import pytest

from leniarium.api.app import create_app
from leniarium.api.pages import Pages
from leniarium.config import load_config
from leniarium.errors import InputError
from leniarium.limits import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost", 200),
        ("LOCALHOST:8000", 200),
        ("127.0.0.1", 200),
        ("[::1]", 200),
        ("[::1]:8000", 200),
        ("evil.example", 400),
        ("localhost.evil.example:8000", 400),
        ("127.0.0.1.evil.example", 400),
        ("localhost:80@evil.example", 400),
        ("", 400),
    ],
)
def test_on_loopback_only_a_loopback_host_is_answered(sqlite_site, host, status):
    assert sqlite_site.get("/health", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://localhost:1", "Host": "localhost:1"}, 200),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "https://evil.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_another_site_cannot_write(sqlite_site, headers, status):
    run_id = sqlite_site.launch()
    assert sqlite_site.post(f"/runs/{run_id}/cancel", headers=headers).status_code == status
    assert sqlite_site.read(f"/runs/{run_id}")["status"] == ("cancelled" if status == 200 else "queued")


def test_any_other_address_needs_a_token(tmp_path):
    with pytest.raises(InputError, match="LENIARIUM_TOKEN"):
        create_app(load_config(data_dir=tmp_path, host="0.0.0.0"))


def test_a_token_guards_all_but_the_health_check_and_the_sign_in(serve):
    with serve(host="0.0.0.0", token="sésame") as site:
        site.headers["Host"] = "lab.example"
        paths = site.get(f"{site.origin}/openapi.json").json()["paths"]
        answered = {
            path
            for path, methods in paths.items()
            for method in methods
            if site.request(method, site.origin + re.sub(r"{\w+}", "1", path)).status_code != 401
        }
        assert answered == {"/api/health", "/api/session"}
        assert site.get("/runs", headers={"Authorization": "Bearer wrong"}).status_code == 401
        assert site.get("/runs", headers={"Authorization": "Bearer sésame".encode()}).status_code == 200
        assert site.post("/session", json={"token": "wrong"}).status_code == 401
        assert not site.read("/session")["signed_in"]

        cookie = site.post("/session", json={"token": "sésame"}).headers["set-cookie"]
        assert "HttpOnly" in cookie
        assert "SameSite=strict" in cookie
        assert site.read("/session")["signed_in"]
        assert site.get("/runs").status_code == 200
        site.delete("/session")
        assert site.get("/runs").status_code == 401


def test_too_large_a_body_is_refused_with_the_limit(sqlite_site):
    chunks = (b" " * 1024 for _ in range(MAX_REQUEST_BYTES // 1024 + 1))
    response = sqlite_site.post("/runs", content=chunks, headers={"Content-Type": "application/json"})
    assert (response.status_code, response.json()["detail"]) == (
        413,
        "the body is larger than the limit of 1 MiB",
    )

    connection = HTTPConnection("127.0.0.1", sqlite_site.base_url.port, timeout=60)
    connection.request("POST", "/api/library", headers={"Content-Length": str(MAX_UPLOAD_BYTES + 1)})
    assert connection.getresponse().status == 413  # before any of it is sent
    connection.close()


def test_the_docs_load_nothing_from_another_host(sqlite_site):
    page = sqlite_site.get(f"{sqlite_site.origin}/docs")
    links = re.findall(r"""(?:src=|href=|url: )["']([^"']+)""", page.text)
    assert len(links) == 4
    assert all(
        link.startswith("/") and sqlite_site.get(sqlite_site.origin + link).is_success for link in links
    )
    assert "default-src 'self'" in page.headers["content-security-policy"]


def test_the_pages_answer_their_own_routes_and_nothing_outside_their_folder(
    sqlite_site, tmp_path, monkeypatch
):
    (tmp_path / "static" / "assets").mkdir(parents=True)
    (tmp_path / "secret.txt").write_text("secret")
    monkeypatch.setattr(sqlite_site.app.router, "default", Pages(tmp_path / "static"))

    def get(path):
        return sqlite_site.get(sqlite_site.origin + path, headers={"Accept": "text/html"})

    assert "make setup" in get("/").json()["detail"]
    (tmp_path / "static" / "index.html").write_text("the page")
    (tmp_path / "static" / "assets" / "app-1.js").write_text("the script")
    assert [get(path).text for path in ("/", "/runs/3/map", "/assets/app-1.js")] == ["the page"] * 2 + [
        "the script"
    ]
    assert "immutable" in get("/assets/app-1.js").headers["cache-control"]
    assert get("/runs/3").headers["cache-control"] == "no-cache"
    assert get("/").headers["x-content-type-options"] == "nosniff"
    for path in ("/api/nothing", "/assets/old.js", "/%2e%2e/secret.txt", "/assets/%00.js"):
        assert get(path).status_code == 404
