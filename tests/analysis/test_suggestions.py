import subprocess
import sys

import numpy as np

from leniarium.analysis.suggestions import spread_over, suggest


def test_it_is_least_sure_between_the_classes():
    features = np.random.default_rng(0).normal(size=(200, 2)).astype(np.float32)
    labels = np.where(features.sum(axis=1) > 0, "animal", "dead")
    found = suggest(features, labels, np.float32([[2, 2], [0, 0], [-2, -2]]))
    assert found.labels[[0, 2]].tolist() == ["animal", "dead"]
    assert found.confidence.argmin() == 1
    assert found.accuracy > 0.9


def test_its_accuracy_on_random_labels_is_chance_since_it_is_held_out():
    random = np.random.default_rng(0)
    features = random.normal(size=(300, 4)).astype(np.float32)
    assert 0.4 < suggest(features, random.choice(["animal", "dead"], 300), features[:0]).accuracy < 0.6


def test_one_kind_of_label_teaches_nothing():
    features = np.zeros((20, 2), np.float32)
    assert suggest(features, np.array(["animal"] * 20), features) is None


def test_the_first_questions_cover_every_class():
    classes = np.array(["non-animal"] * 50 + ["animal"] * 3 + ["dead"])
    assert set(classes[spread_over(classes)[:3]]) == {"animal", "non-animal", "dead"}


def test_once_loaded_it_works_while_pytorch_is_half_imported():
    script = """
import sys, types
import numpy as np
from leniarium.analysis.suggestions import load_classifier, suggest
load_classifier()
assert "torch" not in sys.modules
sys.modules["torch"] = types.ModuleType("torch")
features = np.float32([[0, np.nan], [1, 1]] * 8)
print(*suggest(features, np.array(["animal", "dead"] * 8), features[:2]).labels)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "animal dead\n"
