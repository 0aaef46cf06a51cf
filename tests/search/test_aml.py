import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import leniarium
from leniarium.errors import InputError
from leniarium.lenia import cores
from leniarium.lenia.pattern import Pattern, to_cells, to_grid
from leniarium.observe.census import take_census
from leniarium.observe.centring import body_of
from leniarium.search.aml import Search, reconstruct
from leniarium.search.descriptors import DivergedError
from leniarium.search.evaluation import appraise, batches, evaluate
from leniarium.search.packing import pack, unpack
from leniarium.search.presets import load_settings
from leniarium.search.report import Batch, Outcome
from leniarium.search.starters import starter_patterns

THESIS = {
    "size": 64,
    "steps": 100,
    "population": 30,
    "generations": 5,
    "warmup.generations": 2,
    "archive.cells": 100,
    "rebuilds": [0, 3],
}
SMALL = {
    "quick": load_settings("quick", {"generations": 5, "population": 120}),
    "thesis": load_settings("thesis-2", THESIS),
}


def finish(search):
    while not search.done:
        search.play()
    return search


def genes(candidate):
    return candidate.rule, candidate.start.tobytes()


def contents(search):
    return [(pack(elite), search.archive.placements[key]) for key, elite in search.archive.elites.items()]


@pytest.fixture(scope="module", params=SMALL)
def finished(request):
    return finish(Search(SMALL[request.param], 7, device="cpu"))


@pytest.fixture(scope="module")
def discovered():
    return leniarium.explore("quick", seed=1, generations=8, overrides={"population": 500})


def test_the_archive_is_the_same_through_restores_chunks_and_one_core(finished, monkeypatch):
    monkeypatch.setattr(cores, "count_cores", lambda: 1)
    settings, search = finished.settings, Search(finished.settings, 7, device="cpu")
    while not search.done:
        batch = search.ask()
        search = Search.restore(
            settings, 7, search.checkpoint(), list(search.archive.elites.values())[::-1], device="cpu"
        )
        chunks = [unpack(Batch, pack(batch.chunk(at, at + 70))) for at in range(0, len(batch.candidates), 70)]
        search.tell([unpack(Outcome, pack(evaluate(settings, chunk))) for chunk in chunks])
    assert len(search.archive.elites) > 5
    assert contents(search) == contents(finished)


def test_a_twin_of_an_elite_is_not_grown_again_and_the_displaced_are_forgotten(monkeypatch):
    grown, grow = [], batches.grow
    monkeypatch.setattr(batches, "grow", lambda one, *how: grown.append(one.key) or grow(one, *how))
    settings = load_settings("thesis-2", THESIS | {"archive.cells": 10})
    search, twins, strangers = Search(settings, 7, device="cpu"), set(), set()
    while not search.done:
        elites = {genes(one) for one in search.archive.elites.values()}
        batch = search.ask().candidates
        counts = Counter(map(genes, batch))
        twins |= {one.key for one in batch if genes(one) in elites}
        if elites:
            strangers |= {one.key for one in batch if genes(one) not in elites and counts[genes(one)] == 1}
        search.play()
    assert len(twins) > 10
    assert not twins & set(grown)
    assert strangers <= set(grown)
    assert len(search._twins._lives) <= len(search.archive.elites)


def test_another_seed_gives_another_archive_and_leaves_global_randomness_alone(finished):
    state = random.getstate()
    assert contents(finish(Search(finished.settings, 2**63 - 1, device="cpu"))) != contents(finished)
    assert random.getstate() == state


def test_reports_rebuild_the_archive(finished):
    search, placements = Search(finished.settings, 7, device="cpu"), {}
    while not search.done:
        report = search.play()
        assert {one.key for one in report.kept} == report.placed.keys() - placements.keys()
        placements = {key: at for key, at in placements.items() if key not in report.removed} | report.placed
    assert placements == finished.archive.placements


def test_what_is_kept_replays_exactly(finished):
    for elite in finished.archive.elites.values():
        (world,) = leniarium.simulate([Pattern(elite.rule, to_cells(elite.start))], elite.steps, elite.size)
        assert np.array_equal(to_grid(body_of(world)), elite.body)


def test_a_reconstruction_has_the_shape_of_what_the_descriptor_saw(finished):
    elite = next(iter(finished.archive.elites.values()))
    seen, recalled = reconstruct(finished.settings, finished.checkpoint(), elite)
    assert seen.shape == recalled.shape
    assert np.array_equal(recalled, finished.reconstruct(elite)[1])


def test_thesis_4_passes_through_every_phase_and_keeps_nothing_of_the_warm_up(shared_data):
    search = Search(load_settings("thesis-4", THESIS | {"warmup.catalogue_epochs": 1}), 1)
    reports = []
    while not search.done:
        reports.append(search.play())
    phases = [report.progress.phase for report in reports]
    assert phases == ["pre-training"] * 21 + ["warm-up"] * 2 + ["exploring"] * 5 + ["done"]
    assert reports[21].progress.loss < 0.8 * reports[0].progress.loss
    assert [report.progress.generation - 1 for report in reports if report.rebuilt] == [0, 3]
    assert min(search.archive.elites) >= 2 * THESIS["population"]


def test_no_line_of_the_warm_up_takes_over_or_dies_out():
    search = Search(load_settings("thesis-1", THESIS | {"warmup.generations": 8}), 1)
    roots, lines, deaths = {}, [], 0
    while search.generation < 0:
        batch = search.ask()
        roots |= {one.key: roots[one.parents[0]] if one.parents else one.key for one in batch.candidates}
        lines.append({roots[one.key] for one in batch.candidates})
        outcome = evaluate(search.settings, batch)
        deaths += sum(one.category == "dead" for one in outcome.individuals)
        search.tell([outcome])
    assert deaths > THESIS["population"]
    assert len(lines[1]) > 5
    assert lines[-1] == lines[1]


def test_discovered_elites_are_lasting_animals_of_different_forms(discovered):
    census = take_census(discovered.patterns)
    assert len(discovered.elites) > 100
    assert len(census.lasting) >= 0.97 * len(discovered.elites)
    assert len(discovered.elites) <= 2 * len(census.forms)
    assert {"still", "pulsing", "gliding"} <= {elite.behaviour.name for elite in discovered.elites}


def test_every_parent_of_a_discovered_elite_is_still_an_elite(discovered):
    parents = {key for elite in discovered.elites for key in elite.parents}
    assert parents
    assert parents <= {elite.key for elite in discovered.elites}


def test_random_evolves_nothing():
    result = leniarium.explore("random", seed=1, generations=3, overrides={"population": 100})
    assert result.elites
    assert not any(elite.parents for elite in result.elites)


@pytest.mark.parametrize("file", [None, "found-212", "found-231"])
def test_breeding_starts_from_the_founders_alone(shared_data, file):
    patterns = leniarium.read_patterns(shared_data / "chan" / f"{file}.json") if file else starter_patterns()
    settings = load_settings("quick", {"generations": 3, "population": 40})
    search = finish(Search(settings, 1, founders=[appraise(pattern) for pattern in patterns[:4]]))
    assert search.archive.elites
    assert all(elite.parents for elite in search.archive.elites.values())


def test_starred_elites_have_more_children():
    def children(favour):
        search = finish(Search(SMALL["quick"].model_copy(update={"favour_starred": favour}), 7))
        search.favour([starred := next(iter(search.archive.elites))])
        search.play()
        return sum(candidate.parents[:1] == (starred,) for candidate in search.ask().candidates)

    assert children(True) > children(False)


def test_a_diverging_vae_stops_the_search_with_its_cause():
    with pytest.raises(DivergedError, match=r"descriptor\.rate"):
        finish(Search(load_settings("thesis-1", THESIS | {"descriptor.rate": 1e6}), 1))


@pytest.mark.parametrize("seed", [-1, 2**63, 1.5, "1"])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(InputError, match="seed"):
        leniarium.explore("quick", seed=seed)


def test_a_search_needs_no_service_and_no_catalogue(tmp_path):
    program = f"""
import os, sys, leniarium
os.environ["LENIARIUM_CATALOGUE"] = "absent.json"
result = leniarium.explore("discover", seed=1, minutes=0.001, overrides={{"population": 200}})
result.save({str(tmp_path / "out.json")!r})
assert not {{"sqlalchemy", "celery", "fastapi", "leniarium.search.starters"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
    assert leniarium.read_patterns(tmp_path / "out.json")


def test_children_that_outgrow_the_world_are_cropped_to_it():
    search = finish(Search(load_settings("thesis-1", THESIS | {"variation.kind": "bodies"}), 1))
    assert max(max(candidate.start.shape) for candidate in search.ask().candidates) == THESIS["size"]
