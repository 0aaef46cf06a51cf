import pytest

import leniarium


@pytest.fixture
def catalogue(tmp_path, monkeypatch):
    """Where the server looks for it. Nothing is there at first."""
    monkeypatch.setenv("LENIARIUM_CATALOGUE", str(tmp_path / "secret-folder" / "animals.json"))
    (tmp_path / "secret-folder").mkdir()
    return tmp_path / "secret-folder" / "animals.json"


def test_an_animal_is_known_seen_or_new(serve, catalogue, species, animals, corpse):
    leniarium.write_patterns(catalogue, species[:1])
    unverified = animals[0].model_copy(update={"behaviour": None, "fingerprint": None})
    with serve() as site:
        _, (other,) = site.run_of(animals[1:2], name="earlier")
        _, ids = site.run_of([unverified, *animals[1:], corpse])
        known, seen, new, dead = (site.read(f"/individuals/{one}/novelty") for one in ids)
        assert site.get("/collections/catalogue/0/animation.webp").headers["content-type"] == "image/webp"
    assert [one["verdict"] for one in (known, seen, new, dead)] == ["known", "seen", "new", "unknown"]
    assert "died out" in dead["message"]
    assert known["catalogue"][0]["entry"]["name"] == species[0].name
    assert {"run_name": "earlier", "same_form": True}.items() <= seen["runs"][0].items()
    assert seen["runs"][0]["card"]["individual_id"] == other

    (cached,) = (catalogue.parent.parent / "cache").glob("catalogue-*.npz")
    written = cached.stat().st_mtime_ns
    with serve() as site:
        assert site.read(f"/individuals/{ids[0]}/novelty") == known
    assert cached.stat().st_mtime_ns == written


def test_without_the_catalogue_nothing_is_called_new_and_what_needs_it_says_how_to_get_it(
    serve, catalogue, animals
):
    with serve() as site:
        _, (one,) = site.run_of(animals[:1])
        novelty = site.read(f"/individuals/{one}/novelty")
        refusals = [site.post("/runs", json={"preset": "thesis-4"}), site.get("/collections/catalogue")]
    assert novelty["verdict"] == "unknown"
    assert [response.status_code for response in refusals] == [409, 409]
    for message in (novelty["catalogue_problem"], *(response.json()["detail"] for response in refusals)):
        assert "LENIARIUM_CATALOGUE" in message
        assert "secret-folder" not in message
