import numpy as np
import pytest
from sqlalchemy import update

from leniarium.store.clock import Now
from leniarium.store.models import Run, Worker


def numbered(animal, keys):
    return [animal.model_copy(update={"key": key}) for key in keys]


def points(archive_map):
    return dict(zip(archive_map["ids"], zip(archive_map["x"], archive_map["y"], strict=True), strict=True))


def alerts(site, run_id):
    return [alert["kind"] for alert in site.read(f"/runs/{run_id}/dashboard")["alerts"]]


def test_the_map_follows_the_archive_while_its_points_hold_still(site, animals):
    run_id = site.launch()
    ids = site.commit(run_id, numbered(animals[0], range(40)))
    first = site.read(f"/runs/{run_id}/map")
    site.commit(run_id)
    assert site.read(f"/runs/{run_id}/map") == first
    now = site.commit(run_id, numbered(animals[1], range(40, 90)), removed=(0, 1))
    site.put(f"/individuals/{ids[2]}/label", json={"label": "dead"})
    second = site.read(f"/runs/{run_id}/map")
    assert (second["ids"], second["layout"]) == (now, first["layout"])
    assert second["label"] == ["dead"] + [None] * 87
    assert all(points(second)[one] == points(first)[one] for one in ids[2:])


def test_the_map_stays_aligned_through_a_restart_and_a_rebuild(serve, animals):
    descriptors = np.random.default_rng(0).normal(size=(40, 4))
    with serve() as site:
        run_id = site.launch()
        site.commit(run_id, numbered(animals[0], range(40)), placed=dict(enumerate(descriptors)))
        before = site.read(f"/runs/{run_id}/map")
        site.commit(run_id, placed=dict(enumerate(-2 * descriptors[:, ::-1])), rebuilt=True)
    with serve() as site:
        after = site.read(f"/runs/{run_id}/map")
    assert after["layout"] == before["layout"] + 1
    np.testing.assert_allclose([after["x"], after["y"]], [before["x"], before["y"]], atol=1e-3)


def test_the_dashboard_counts_the_archive_and_works_out_the_pace(site, animals, corpse):
    run_id, ids = site.run_of([*animals, corpse], overrides={"generations": 10, "minutes": None})
    site.commit(run_id)
    site.put(f"/individuals/{ids[0]}/label", json={"label": "unsure"})
    board = site.read(f"/runs/{run_id}/dashboard")
    assert board["classes"] == {"animal": 3, "non-animal": 0, "dead": 1}
    assert board["labels"] == {"animal": 0, "non-animal": 0, "dead": 0, "unsure": 1}
    assert sum(board["mass"]["counts"]) == sum(board["fitness"]["counts"]) == 4
    assert (board["evaluations_per_second"], board["seconds_left"]) == (25, pytest.approx(16))
    assert board["history"]["loss"] == [1, 0.5]


def test_the_dashboard_says_what_is_wrong(serve):
    with serve() as site:
        run_id = site.launch()
        assert alerts(site, run_id) == ["no-worker"]
        with site.database.write() as session:
            session.add(
                Worker(id="w", host="h", pid=1, device="cpu", cores=2, state="idle", alive_until=Now() + 300)
            )
        assert [worker["name"] for worker in site.read("/workers")] == ["h:1"]
        site.commit(run_id)
        assert alerts(site, run_id) == []
        site.commit(run_id, progress={"collapsed": True})
        assert alerts(site, run_id) == ["collapsed"]
        site.commit(run_id, seconds=200)
        assert alerts(site, run_id) == ["plateau"]
        with site.database.write() as session:
            session.execute(update(Run).values(advanced_at=Now() - 3600, woken_at=Now() - 3600))
        assert alerts(site, run_id) == ["stalled"]


def test_a_comparison_counts_shared_forms_and_lists_different_settings(site, animals):
    first, _ = site.run_of(animals * 2, overrides={"generations": 3})
    second, _ = site.run_of(animals[:1], overrides={"generations": 4})
    comparison = site.read("/comparison", run=[first, second, site.launch(overrides={"generations": 4})])
    assert [run["shared_forms"] for run in comparison["runs"]] == [[3, 1, 0], [1, 1, 0], [0, 0, 0]]
    assert comparison["differences"] == [{"key": "generations", "values": [3, 4, 4]}]
