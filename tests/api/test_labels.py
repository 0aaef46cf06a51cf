import pytest


def labels_of(site, run_id):
    return [item["label"] for item in site.read(f"/runs/{run_id}/archive")["items"]]


def label(site, labels):
    return site.post(
        "/labels", json={"changes": [{"individual_id": i, "label": x} for i, x in labels.items()]}
    )


def test_a_label_is_set_and_cleared_and_leaves_the_class_alone(site, animals):
    _, (one,) = site.run_of(animals[:1])
    for value in ("animal", "non-animal", "unsure", "dead"):
        assert site.put(f"/individuals/{one}/label", json={"label": value}).json()["label"] == value
    assert {"id": one, "label": "dead", "class": "animal"}.items() <= site.read(f"/individuals/{one}").items()
    refused = site.put(f"/individuals/{one}/label", json={"label": "plant"})
    assert refused.status_code == 422
    assert "'non-animal'" in refused.json()["detail"]
    assert site.delete(f"/individuals/{one}/label").json()["label"] is None


def test_a_label_stays_with_a_displaced_elite(site, animals):
    run_id, (one,) = site.run_of(animals[:1])
    site.commit(run_id, [animals[1].model_copy(update={"key": 1000})], removed=(0,))
    displaced = site.put(f"/individuals/{one}/label", json={"label": "animal"}).json()
    assert (displaced["label"], displaced["elite"], displaced["cell"]) == ("animal", False, None)
    assert labels_of(site, run_id) == [None]


def test_a_whole_form_is_labelled_and_undone(site, animals):
    run_id, ids = site.run_of(animals * 2)
    label(site, {ids[0]: "unsure", ids[1]: "dead"})
    undo = site.put(f"/individuals/{ids[3]}/form/label", json={"label": "animal"}).json()["undo"]
    assert labels_of(site, run_id) == ["animal", "dead", None, "animal", None, None]
    site.post("/labels", json={"changes": undo})
    assert labels_of(site, run_id) == ["unsure", "dead", None, None, None, None]


def test_a_selection_with_a_missing_individual_labels_nothing(site, animals):
    run_id, ids = site.run_of(animals)
    assert label(site, {ids[0]: "animal", 10**12: "animal"}).status_code == 404
    assert labels_of(site, run_id) == [None] * 3


def test_a_name_a_note_and_a_star_change_one_at_a_time(site, animals):
    _, (one,) = site.run_of(animals[:1])
    site.patch(f"/individuals/{one}", json={"name": "Orbie 🦠", "note": "<script>\n"})
    edited = site.patch(f"/individuals/{one}", json={"starred": True}).json()
    assert (edited["name"], edited["note"], edited["starred"]) == ("Orbie 🦠", "<script>\n", True)


@pytest.mark.parametrize(
    "text", ['"a\\u0000"', '"\\udc00"', '"' + "x" * 10_001 + '"'], ids=["NUL", "surrogate", "long"]
)
def test_a_note_that_cannot_be_stored_is_refused(site, animals, text):
    _, (one,) = site.run_of(animals[:1])
    headers = {"Content-Type": "application/json"}
    response = site.patch(f"/individuals/{one}", content=f'{{"note": {text}}}', headers=headers)
    assert response.status_code == 422
    assert response.json()["detail"].startswith("note")


def test_the_classifier_learns_the_labels_not_the_classes_and_stores_nothing(site, animals, corpse):
    run_id, ids = site.run_of([*animals, corpse] * 8)
    untrained = site.read(f"/runs/{run_id}/queue", limit=2)
    assert not untrained["classifier"]["trained"]
    assert {item["class"] for item in untrained["items"]} == {"animal", "dead"}

    truth = dict(zip(ids, ["animal", "non-animal", "animal", "dead"] * 8, strict=True))
    label(site, {one: truth[one] for one in ids[:24]} | {ids[24]: "unsure"})
    before = labels_of(site, run_id)
    queue = site.read(f"/runs/{run_id}/queue")
    classifier = queue["classifier"]
    assert (classifier["examples"], classifier["majority_accuracy"], classifier["automatic_accuracy"]) == (
        24,
        0.5,
        0.75,
    )
    assert classifier["accuracy"] > 0.9
    assert {item["individual_id"]: item["suggestion"]["label"] for item in queue["items"]} == {
        one: truth[one] for one in ids[25:]
    }
    confidences = [item["suggestion"]["confidence"] for item in queue["items"]]
    assert confidences == sorted(confidences)
    assert labels_of(site, run_id) == before


def test_labels_are_set_beside_classes(site, animals, corpse):
    run_id, ids = site.run_of([*animals, corpse])
    label(site, {ids[0]: "animal", ids[1]: "non-animal", ids[3]: "unsure"})
    agreement = site.read(f"/runs/{run_id}/agreement")
    assert (agreement["disagreements"], agreement["unlabelled"]) == (1, 1)
    assert {"class": "animal", "label": "non-animal", "count": 1} in agreement["table"]


def test_a_form_is_labelled_only_as_far_as_the_filters_showed_it(site, animals):
    run_id, ids = site.run_of(animals[:2] * 3)
    label(site, {ids[0]: "dead"})
    shown = site.read(f"/runs/{run_id}/archive", label="none", fold=True)["items"][1]
    path = f"/individuals/{shown['individual_id']}/form/label"
    undo = site.put(path, params={"label": "none"}, json={"label": "animal"}).json()["undo"]
    assert len(undo) == shown["form_size"] == 2
    assert labels_of(site, run_id) == ["dead", None, "animal", None, "animal", None]


def test_a_form_seen_among_the_marked_is_labelled_there(site, animals):
    run_id, ids = site.run_of(animals[:1] * 3)
    label(site, {ids[0]: "unsure", ids[1]: "unsure"})
    site.commit(run_id, removed=(0,))
    undo = site.put(f"/individuals/{ids[0]}/form/label?among=marked", json={"label": "animal"}).json()["undo"]
    assert [one["individual_id"] for one in undo] == ids[:2]
    assert labels_of(site, run_id) == ["animal", None]


def test_the_queue_answers_while_a_reconstruction_is_under_way(sqlite_site, animals):
    run_id, _ = sqlite_site.run_of(animals)
    with sqlite_site.app.state.services.reconstructing:
        assert sqlite_site.read(f"/runs/{run_id}/queue")["unlabelled"] == 3
