"""What a search takes for new, and how hard it checks it."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist

import leniarium
from leniarium.lenia.pattern import to_grid
from leniarium.observe.forms import FINGERPRINT_SIZE, FORM_RADIUS
from leniarium.search.evaluation import evaluate, ladder
from leniarium.search.gate import KNOWN, Gate, Known, meet
from leniarium.search.individual import Candidate, fingerprints_of
from leniarium.search.presets import load_settings
from leniarium.search.report import Batch
from leniarium.search.trials import Ladder

FORM = np.full(FINGERPRINT_SIZE, 0.1, np.float32)
SIZE, FINEST_INNER = 0, FINGERPRINT_SIZE - 8


def moved(entry, radii):
    return FORM + np.float32(radii * FORM_RADIUS) * (np.arange(FINGERPRINT_SIZE) == entry)


@pytest.mark.parametrize(
    ("newcomer", "trial", "reason"),
    [
        (moved(SIZE, 1.1), Ladder(), None),
        (moved(SIZE, 0.7), Ladder(), KNOWN),
        (moved(SIZE, 0.7), Ladder(spacing=0), None),
        (moved(FINEST_INNER, 2), Ladder(), KNOWN),
        (moved(FINEST_INNER, 2), Ladder(novelty=0), None),
    ],
)
def test_a_newcomer_must_differ_by_both_fingerprints(newcomer, trial, reason):
    gate = Gate(Known.under(trial).plus(moved(SIZE, -5)[None]).plus(FORM[None]))
    assert (gate.bars(newcomer), gate.met) == (reason, reason and 1)


def test_a_growing_candidate_has_the_benefit_of_the_doubt():
    known, haste = Known.under(Ladder()).plus(FORM[None]), Ladder().haste
    assert [meet(moved(SIZE, radii), known, haste) for radii in (0.7, 0.8)] == [0, -1]


def test_with_a_spacing_of_one_no_two_elites_are_one_form():
    changes = {"population": 150, "evaluation.spacing": 1}
    result = leniarium.explore("discover", seed=1, generations=3, overrides=changes)
    assert result.progress.forms == len(result.elites) > 20
    assert pdist(fingerprints_of(result.elites)).min() >= FORM_RADIUS


@pytest.mark.parametrize("copies", [1, 3])
def test_a_steady_animal_is_verified_by_as_many_copies_as_are_asked_for(shared_data, monkeypatch, copies):
    def verify(pattern, angle, *rest, **options):
        angles.append(angle)
        return real(pattern, angle, *rest, **options)

    real, angles = ladder.verify, []
    monkeypatch.setattr(ladder, "verify", verify)
    orbium = leniarium.read_patterns(shared_data / "chan" / "animals.json")[0]
    candidate = Candidate(key=1, generation=0, rule=orbium.rule, start=to_grid(orbium.cells))
    batch = Batch(seed=1, candidates=(candidate,), known=fingerprints_of([]))
    (found,) = evaluate(load_settings("discover", {"evaluation.copies": copies}), batch).individuals
    assert (found.behaviour.name, len(set(angles))) == ("gliding", copies)
