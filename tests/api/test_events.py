import json
from contextlib import ExitStack

from leniarium.store.models import Event


def events_of(response):
    fields = {}
    for line in response.iter_lines():
        if line:
            fields.update([line.split(": ", 1)])
        elif "data" in fields:
            yield int(fields.pop("id")), json.loads(fields.pop("data"))


def test_a_stream_brings_each_commit_and_ends_with_the_run(site, animals):
    run_id = site.launch()
    with site.stream("GET", f"/runs/{run_id}/events") as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        events = events_of(response)
        assert next(events)[1]["status"] == "queued"
        ids = site.commit(run_id, animals[:1], finished=True)
        rest = list(events)
    assert [number for number, _ in rest] == [2, 3, 4]
    assert [(data["kind"], data["status"]) for _, data in rest] == [
        ("status", "running"), ("slice", "running"), ("status", "finished"),
    ]  # fmt: skip
    assert rest[1][1]["added"] == ids


def test_a_stream_resumes_after_the_last_event_id(site):
    run_id = site.launch()
    for verb in ("pause", "resume", "cancel"):
        site.post(f"/runs/{run_id}/{verb}")
    path = f"/runs/{run_id}/events"
    assert [n for n, _ in events_of(site.get(path, headers={"Last-Event-ID": "2"}, params={"after": 1}))] == [
        3,
        4,
    ]
    assert [n for n, _ in events_of(site.get(path, params={"after": 3}))] == [4]
    assert "last-event-id" in site.get(path, headers={"Last-Event-ID": "x"}).json()["detail"]


def test_many_streams_each_get_every_event_and_end_when_the_run_is_deleted(sqlite_site):
    run_id = sqlite_site.launch()
    with ExitStack() as stack:
        streams = [
            stack.enter_context(sqlite_site.stream("GET", f"/runs/{run_id}/events")) for _ in range(60)
        ]
        listeners = [events_of(stream) for stream in streams]
        sqlite_site.post(f"/runs/{run_id}/pause")
        assert all([next(one)[0], next(one)[0]] == [1, 2] for one in listeners)
        sqlite_site.delete(f"/runs/{run_id}")
        assert all(len(list(one)) <= 1 for one in listeners)


def test_streams_end_when_the_server_stops(serve):
    with serve() as site, site.stream("GET", f"/runs/{site.launch()}/events") as response:
        site.app.state.stopping = True
        assert len(list(events_of(response))) == 1


def test_an_event_that_cannot_be_read_is_a_gap_in_its_stream(site):
    run_id = site.launch()
    site.post(f"/runs/{run_id}/cancel")
    with site.database.write() as session:
        session.get(Event, (run_id, 1)).data = {"status": "unheard of"}
    assert [number for number, _ in events_of(site.get(f"/runs/{run_id}/events"))] == [2]


def test_the_poller_outlives_an_unexpected_error(sqlite_site, monkeypatch):
    run_id = sqlite_site.launch()
    sqlite_site.post(f"/runs/{run_id}/cancel")

    def fail_once(_):
        monkeypatch.undo()
        raise MemoryError

    monkeypatch.setattr(sqlite_site.app.state.services.feeds, "_read", fail_once)
    assert len(list(events_of(sqlite_site.get(f"/runs/{run_id}/events")))) == 2
