import csv
import io
import json

import numpy as np
import pytest

import leniarium
from leniarium.lenia.formats import parse_patterns
from leniarium.lenia.pattern import to_grid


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
