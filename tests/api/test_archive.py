import csv
import io
import json
import tracemalloc

import numpy as np
import pytest

import leniarium
from leniarium.api.downloads import write_npz
from leniarium.lenia.formats import parse_patterns
from leniarium.lenia.pattern import to_grid
from leniarium.store.lifecycle import get_run
from leniarium.store.run_files import reading


@pytest.fixture(scope="module")
def archive(site, animals, corpse):
    """Sixteen elites: three forms four times over, and four dead. Their fitnesses tie in pairs."""
    elites = [
        one.model_copy(update={"fitness": n * 7 % 8 / 10}) for n, one in enumerate([*animals, corpse] * 4)
    ]
    run_id, ids = site.run_of(elites, seed=77)
    site.put(f"/individuals/{ids[0]}/label", json={"label": "animal"})
    site.put(f"/individuals/{ids[1]}/label", json={"label": "dead"})
    site.patch(f"/individuals/{ids[0]}", json={"starred": True, "name": "=1+1", "note": ' @SUM(A1),"x"\ny'})
    return f"/runs/{run_id}", ids


def every_item(site, path, **params):
    page = site.read(path, limit=3, **params)
    items, total = page["items"], page["total"]
    while page["next"]:
        page = site.read(path, limit=3, cursor=page["next"], **params)
        items += page["items"]
    assert total == len(items)
    return items


def test_the_fixed_query_works_with_blank_parameters(site, archive):
    page = site.read(f"{archive[0]}/archive?limit=&cursor=")
    assert [item["individual_id"] for item in page["items"]] == archive[1]
    assert {"cell": 0, "fitness": 0, "label": "animal", "class": "animal"}.items() <= page["items"][0].items()
    assert page["next"] is None
    assert len(site.read(f"{archive[0]}/elites?format=lenia&label=")) == 16


@pytest.mark.parametrize("order", ["asc", "desc"])
@pytest.mark.parametrize("sort", ["id", "fitness", "speed"])
def test_paging_gives_each_elite_once_in_order_with_the_unmeasured_last(site, archive, sort, order):
    items = every_item(site, f"{archive[0]}/archive", sort=sort, order=order)
    assert sorted(item["individual_id"] for item in items) == archive[1]
    values = [(item | (item["behaviour"] or {}) | {"id": item["individual_id"]}).get(sort) for item in items]
    measured = [value for value in values if value is not None]
    assert values[: len(measured)] == sorted(measured, reverse=order == "desc")


@pytest.mark.parametrize(
    ("filters", "rows"),
    [
        ({"label": "animal"}, [0]),
        ({"label": ["animal", "dead"]}, [0, 1]),
        ({"label": "none", "class": "animal", "range": "fitness:0.3:0.4"}, [4, 5, 12, 13]),
        ({"class": "dead"}, [3, 7, 11, 15]),
        ({"behaviour": "gliding", "range": "mu::0.1501"}, [0, 4, 8, 12]),
        ({"starred": True}, [0]),
        ({"disagreeing": True}, [1]),
        ({"cell": 5}, [5]),
    ],
)
def test_filters_combine(site, archive, filters, rows):
    items = every_item(site, f"{archive[0]}/archive", **filters)
    assert [item["individual_id"] for item in items] == [archive[1][row] for row in rows]


def test_folding_shows_the_best_of_each_form_and_a_form_can_be_opened(site, archive):
    path, ids = archive
    items = every_item(
        site, f"{path}/archive", fold=True, sort="fitness", order="desc", **{"class": "animal"}
    )
    assert [(item["individual_id"], item["form_size"]) for item in items] == [(ids[n], 4) for n in (1, 2, 4)]
    assert len(every_item(site, f"{path}/archive", fold=True)) == 3 + 4
    assert [item["individual_id"] for item in every_item(site, f"{path}/archive", form=ids[6])] == ids[2::4]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("archive?cursor=nonsense", "cursor"),
        ("archive?cursor=%C3%A9", "cursor"),
        ("archive?limit=0", "limit"),
        ("archive?sort=record", "sort"),
        ("archive?range=note:0:1", "no measure 'note'"),
        ("archive?range=mass:nan:", "number"),
        ("archive?range=mass", "MEASURE:LOW:HIGH"),
        ("elites?format=xml", "'lenia', 'npz' or 'csv'"),
        ("elites?label=plant", "label"),
    ],
)
def test_a_bad_query_is_refused_with_its_cause(site, archive, query, cause):
    response = site.get(f"{archive[0]}/{query}")
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_a_cursor_of_another_order_is_refused(site, archive):
    cursor = site.read(f"{archive[0]}/archive", limit=1)["next"]
    assert site.get(f"{archive[0]}/archive", params={"cursor": cursor, "sort": "mass"}).status_code == 422


def test_a_lenia_download_holds_the_labelled_bodies_and_their_origin(site, archive, animals):
    response = site.get(f"{archive[0]}/elites", params={"label": "animal"})
    (pattern,) = parse_patterns(response.content)
    assert (pattern.rule, pattern.name) == (animals[0].rule, "=1+1")
    np.testing.assert_array_equal(to_grid(pattern.cells), animals[0].body)
    origin = response.json()[0]["provenance"]
    assert (origin["version"], origin["seed"]) == (leniarium.__version__, 77)
    assert origin["settings"] == site.read(archive[0])["settings"]


def test_an_npz_download_loads_without_pickle(site, archive, animals):
    with np.load(io.BytesIO(site.get(f"{archive[0]}/elites?format=npz").content)) as file:
        arrays = dict(file)
    assert arrays["individual_id"].tolist() == archive[1]
    assert arrays["label"][:3].tolist() == ["animal", "dead", ""]
    body = arrays["cells"][arrays["offsets"][2] : arrays["offsets"][3]].reshape(arrays["shapes"][2])
    np.testing.assert_array_equal(body, animals[2].body)
    assert json.loads(arrays["provenance"].item())["seed"] == 77


def test_text_in_a_csv_download_cannot_be_a_formula(site, archive):
    rows = list(csv.DictReader(io.StringIO(site.get(f"{archive[0]}/elites?format=csv").text)))
    assert len(rows) == 16
    assert (rows[0]["name"], rows[0]["note"]) == ("'=1+1", '\' @SUM(A1),"x"\ny')
    assert rows[15]["seed"] == "77"
    assert json.loads(rows[15]["settings"]) == site.read(archive[0])["settings"]


def test_an_empty_archive_has_every_view(site):
    path = f"/runs/{site.launch()}"
    assert site.read(f"{path}/archive", fold=True) == {"items": [], "next": None, "total": 0}
    assert site.read(f"{path}/map")["ids"] == site.read(f"{path}/queue")["items"] == []
    assert site.read(f"{path}/dashboard")["mass"] == {"edges": [], "counts": []}
    assert parse_patterns(site.get(f"{path}/elites").content) == []
    assert len(site.get(f"{path}/elites?format=csv").text.splitlines()) == 1
    assert np.load(io.BytesIO(site.get(f"{path}/elites?format=npz").content))["shapes"].shape == (0, 3)


def test_a_run_name_cannot_break_out_of_a_file_name(site):
    run_id = site.launch(name='../../x"\r\nSet-Cookie: 生命')
    header = site.get(f"/runs/{run_id}/elites").headers["content-disposition"]
    assert header.split("; ") == [
        "attachment",
        f'filename="quick-{run_id}.json"',
        "filename*=UTF-8''x-Set-Cookie-%E7%94%9F%E5%91%BD.json",
    ]


def test_the_rejected_sample_is_listed_apart_with_its_reasons(site, animals, corpse):
    run_id = site.launch()
    site.commit(run_id, animals[:1], rejected=(corpse.model_copy(update={"key": 1, "rejection": "it died"}),))
    (item,) = site.read(f"/runs/{run_id}/rejected")["items"]
    assert (item["rejection"], item["cell"]) == ("it died", None)
    assert site.read(f"/runs/{run_id}/archive")["total"] == 1
    assert (
        site.read(f"/runs/{run_id}/queue", among="rejected")["items"][0]["individual_id"]
        == item["individual_id"]
    )


def test_whatever_was_marked_is_listed_and_downloaded_after_it_is_displaced(site, animals):
    run_id, ids = site.run_of(animals * 2)
    site.put(f"/individuals/{ids[0]}/label", json={"label": "animal"})
    for one, mark in zip(ids[1:4], [{"starred": True}, {"name": "Ada"}, {"note": "odd"}], strict=True):
        site.patch(f"/individuals/{one}", json=mark)
    site.commit(run_id, removed=(0, 1, 2, 4))
    path = f"/runs/{run_id}"
    assert [item["individual_id"] for item in every_item(site, f"{path}/marked")] == ids[:4]
    assert [item["individual_id"] for item in every_item(site, f"{path}/marked", starred=True)] == [ids[1]]
    assert [item["form_size"] for item in every_item(site, f"{path}/marked", fold=True)] == [2, 1, 1]
    assert len(parse_patterns(site.get(f"{path}/elites?among=marked").content)) == 4
    arrays = np.load(io.BytesIO(site.get(f"{path}/elites?among=marked&format=npz").content))
    assert arrays["cell"].tolist() == [-1, -1, -1, 3]
    assert len(parse_patterns(site.get(f"{path}/elites").content)) == 2


@pytest.mark.parametrize(("preset", "plain"), [("設定.toml", "toml-"), ('a";b\r\n', "a-b-"), ("設定", "")])
def test_a_preset_cannot_break_out_of_a_file_name(sqlite_site, preset, plain):
    run_id = sqlite_site.launch()
    with sqlite_site.database.write() as session:
        get_run(session, run_id).preset = preset
    header = sqlite_site.get(f"/runs/{run_id}/elites").headers["content-disposition"]
    assert header.split("; ")[1] == f'filename="{plain}{run_id}.json"'


def test_settings_of_another_release_are_downloaded_as_they_are_and_refused_by_name(site, animals):
    run_id, (one,) = site.run_of(animals[:1])
    with site.database.write() as session:
        run = get_run(session, run_id)
        run.settings = run.settings | {"retired": 3}
    for path in (f"/runs/{run_id}/elites", f"/individuals/{one}/pattern.json"):
        assert site.read(path)[0]["provenance"]["settings"]["retired"] == 3
    for refused in (
        site.get(f"/individuals/{one}/reconstruction"),
        site.post(f"/runs/{run_id}/extend", json={"generations": 1}),
        site.post(f"/runs/{run_id}/clone"),
    ):
        assert refused.is_client_error and "retired" in refused.json()["detail"]


def test_an_npz_download_holds_one_body_at_a_time(tmp_path):
    shapes = [(1, 256, 256)] * 250
    tracemalloc.start()
    try:
        with (tmp_path / "elites.npz").open("wb") as file:
            write_npz(file, [], shapes, (np.full(shape, n, np.uint8) for n, shape in enumerate(shapes)), {})
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    cells = np.load(tmp_path / "elites.npz")["cells"]
    assert cells[:: 256 * 256].tolist() == list(range(250))
    assert peak < cells.nbytes / 4


def test_a_run_that_is_looked_at_during_its_import_is_whole_afterwards(sqlite_site, animals, monkeypatch):
    site, store_page = sqlite_site, reading._store_page
    file = site.get(f"/runs/{site.run_of(animals * 2)[0]}/export").content

    def look(run_id):
        folded = site.read(f"/runs/{run_id}/archive", fold=True)
        return len(site.read(f"/runs/{run_id}/map")["ids"]), folded["total"]

    def look_halfway(database, run, page, ids):
        store_page(database, run, page[:2], ids)
        assert look(run.id) == (2, 2)
        store_page(database, run, page[2:], ids)

    monkeypatch.setattr(reading, "_store_page", look_halfway)
    assert look(reading.import_run(site.database, io.BytesIO(file))) == (6, 3)
