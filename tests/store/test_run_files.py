import io
import json
import re
import shutil
import tracemalloc
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select
from support.runs import (
    annotate,
    change,
    commit,
    count,
    ids_by_key,
    made_up,
    new_run,
    report,
    stored_archive,
    stored_run,
    take,
)

from leniarium.config import load_config
from leniarium.errors import InputError
from leniarium.store.checkpoints import load_checkpoint
from leniarium.store.database import open_database
from leniarium.store.individuals import add_individuals, encode, founder_ids
from leniarium.store.models import Milestone, Parentage, Run, StoredIndividual
from leniarium.store.run_files import export_run, import_run, reading

NOTE = "=1+1 <b>生命</b>\n'; --"


def populate(database, elites):
    """A run bred from an elite of another, with labels on both sides of that line."""
    earlier = new_run(database)
    commit(database, take(database, earlier), report(made_up(1000), made_up(1001, (1000,)), made_up(1002)))
    outside = ids_by_key(database, earlier)
    run_id = new_run(database, name="Bred", seed=2**63 - 1, founders=[outside[1001]])
    line = [made_up(key, (key - 1,)) for key in range(elites)]
    lease = commit(database, take(database, run_id), report(*line))
    commit(
        database,
        lease,
        report(removed=(0,), rejected=(made_up(999, rejection="it died"),)),
        checkpoint=b"last",
    )
    annotate(database, outside[1000], label="non-animal")
    annotate(database, ids_by_key(database, run_id)[1], label="animal", starred=True, name="Ada", note=NOTE)
    return run_id


def exported(database, run_id):
    file = io.BytesIO()
    export_run(database, run_id, file)
    return file


def ancestry(session, individual_id):
    while individual_id:
        row = session.get(StoredIndividual, individual_id)
        yield row.key, row.label, row.starred, row.name, row.note
        individual_id = session.scalar(select(Parentage.parent_id).filter_by(child_id=row.id))


def everything(database, run_id):
    run, ids = stored_run(database, run_id), ids_by_key(database, run_id)
    with database.read() as session:
        return (
            (run.name, run.seed, run.settings, run.seq, run.seconds, run.progress, sorted(ids)),
            stored_archive(database, run_id),
            list(ancestry(session, ids[max(set(ids) - {999})])),
            [session.get(StoredIndividual, one).key for one in founder_ids(session, run_id)],
            load_checkpoint(session, run_id),
            count(database, Milestone, Milestone.run_id == run_id),
        )


@pytest.fixture
def elsewhere(tmp_path):
    database = open_database(load_config(data_dir=tmp_path / "elsewhere"))
    change(database, add_individuals, [encode(made_up(5000))])  # so that no id stays the same
    yield database
    database.close()


@pytest.fixture
def good_file(elsewhere):
    return exported(elsewhere, populate(elsewhere, 3)).getvalue()


def rewritten(data, name, rewrite):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for entry in old.namelist():
            if (content := rewrite(old.read(entry)) if entry == name else old.read(entry)) is not None:
                new.writestr(entry, content)
    return file


def test_a_run_travels_whole_between_databases_and_back(database, elsewhere):
    run_id = populate(database, 300)
    there = import_run(elsewhere, exported(database, run_id))
    back = import_run(database, exported(elsewhere, there))
    original = everything(database, run_id)
    assert original[2][-4][1:5] == ("animal", True, "Ada", NOTE) and original[2][-1][:2] == (
        1000,
        "non-animal",
    )
    assert everything(elsewhere, there) == everything(database, back) == original
    assert stored_run(elsewhere, there).status == "paused"


@pytest.mark.parametrize(
    ("name", "rewrite", "message"),
    [
        ("manifest.json", lambda _: b'{"format": "leniarium-run", "version": 2}', "version 2"),
        ("manifest.json", lambda _: None, "manifest.json"),
        ("manifest.json", lambda text: text.replace(b'"population": 16', b'"population": -1'), "population"),
        ("manifest.json", lambda _: bytes(reading.MAX_JSON + 1), "limit"),
        ("checkpoint", lambda _: None, "checkpoint"),
        ("pages/0.json", lambda text: json.dumps(json.loads(text)[::-1]), "before a parent"),
        ("pages/0.json", lambda text: text.replace(b'"mass":0.1', b'"mass":NaN'), "mass"),
        ("pages/0.json", lambda text: text.replace(b'"label":"animal"', b'"label":"plant"'), "label"),
        ("pages/0.json", lambda text: text.replace(b'"target":0', b'"target":1'), "grid"),
        (
            "pages/0.json",
            lambda text: text.replace(b'"descriptor":[', b'"descriptor":[1e39,'),
            "descriptor of",
        ),
        ("pages/0.json", lambda text: re.sub(rb'"fitness":[^,]+', b'"fitness":-1e308', text), "fitness of"),
        ("pages/0.json", lambda text: text.replace(b'"mass":0.1', b'"mass":1e308'), "mass of"),
        ("pages/0.json", lambda text: text.replace(b'"Ada', b'"' + b"a" * 201), "name.*200"),
        ("pages/0.json", lambda text: text.replace(b'"=1+1', b'"' + b"a" * 10_001), "note.*10000"),
        ("manifest.json", lambda text: text.replace(b'"seconds": 1.0', b'"seconds": 1e308'), "seconds"),
        ("pages/0.safetensors", lambda data: data[:-3], "not a sound run file"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_stored(
    elsewhere, good_file, name, rewrite, message
):
    before = count(elsewhere, Run), count(elsewhere, StoredIndividual)
    with pytest.raises(InputError, match=message):
        import_run(elsewhere, rewritten(good_file, name, rewrite))
    assert (count(elsewhere, Run), count(elsewhere, StoredIndividual)) == before


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=100)
@given(place=st.floats(0, 1, exclude_max=True), byte=st.integers(0, 255))
def test_a_damaged_file_is_refused_or_read_rightly(elsewhere, good_file, place, byte):
    damaged = bytearray(good_file)
    damaged[int(place * len(damaged))] = byte
    runs = count(elsewhere, Run)
    try:
        run_id = import_run(elsewhere, io.BytesIO(damaged))
    except InputError:
        assert count(elsewhere, Run) == runs
    else:
        assert everything(elsewhere, run_id) == everything(elsewhere, 2)


def test_an_import_that_is_cut_short_leaves_nothing(elsewhere, good_file, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = count(elsewhere, Run), count(elsewhere, StoredIndividual)
    monkeypatch.setattr(reading, "stage_checkpoint", interrupt)
    with pytest.raises(KeyboardInterrupt):
        import_run(elsewhere, io.BytesIO(good_file))
    assert (count(elsewhere, Run), count(elsewhere, StoredIndividual)) == before


def test_a_large_checkpoint_is_imported_a_part_at_a_time(elsewhere, good_file):
    size = 32 << 20
    file = rewritten(good_file, "checkpoint", lambda _: bytes(size))
    tracemalloc.start()
    try:
        run_id = import_run(elsewhere, file)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    with elsewhere.read() as session:
        assert len(load_checkpoint(session, run_id)) == size > 2 * peak


def test_an_import_that_would_fill_the_disk_is_refused(elsewhere, good_file, monkeypatch):
    usage = shutil.disk_usage(elsewhere.file)._replace(free=(elsewhere.config.min_free_mb + 1) << 20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    runs = count(elsewhere, Run)
    with pytest.raises(InputError, match="no room"):
        import_run(elsewhere, rewritten(good_file, "checkpoint", lambda _: bytes(2 << 20)))
    assert count(elsewhere, Run) == runs
