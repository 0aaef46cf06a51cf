import base64
import io

from PIL import Image

from leniarium.lenia.formats import parse_patterns


def test_a_real_run_is_watched_studied_bred_from_and_downloaded(service):
    client = service.client
    run_id = service.launch("quick", generations=2, population=200)
    assert '"status":"finished"' in client.get(f"/api/runs/{run_id}/events").text
    ids = [item["individual_id"] for item in client.get(f"/api/runs/{run_id}/archive").json()["items"]]
    assert client.get(f"/api/runs/{run_id}/map").json()["ids"][:100] == ids
    assert client.get(f"/api/runs/{run_id}/dashboard").json()["evaluations_per_second"] > 0

    drawn = client.get(f"/api/individuals/{ids[0]}/reconstruction").raise_for_status().json()
    assert Image.open(io.BytesIO(base64.b64decode(drawn["reconstruction"].split(",")[1]))).format == "WEBP"
    client.put(f"/api/individuals/{ids[0]}/label", json={"label": "animal"})
    assert (
        len(parse_patterns(client.get(f"/api/runs/{run_id}/elites?format=lenia&label=animal").content)) == 1
    )

    small = {"generations": 1, "population": 60}
    body = {"preset": "quick", "seed": 2, "founders": ids[:3], "overrides": small}
    bred = service.wait_for_run(client.post("/api/runs", json=body).json()["id"])["id"]
    children = client.get(f"/api/runs/{bred}/archive").json()["items"]
    lines = [
        client.get(f"/api/individuals/{one['individual_id']}/ancestors").json()["items"] for one in children
    ]
    assert {ancestor["card"]["individual_id"] for line in lines for ancestor in line} & set(ids[:3])
