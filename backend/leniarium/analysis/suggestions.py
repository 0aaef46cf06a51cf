"""A small classifier that learns a person's labels and suggests the rest."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

MIN_EXAMPLES = 8
TREES = 64


@dataclass(frozen=True)
class Suggestions:
    accuracy: float
    """Out of bag: each label is predicted only by the trees that were not shown it."""
    labels: NDArray[np.str_]
    confidence: NDArray[np.float64]


def load_classifier() -> None:
    """Call it before PyTorch is imported: SciPy cannot be imported while another thread is doing that."""
    import sklearn.ensemble  # noqa: F401


def suggest(
    examples: NDArray[np.float32], labels: NDArray[np.str_], unlabelled: NDArray[np.float32]
) -> Suggestions | None:
    """One for each row of `unlabelled`, or None with too little to learn from. NaN is a missing feature."""
    if len(labels) < MIN_EXAMPLES or len(set(labels)) < 2:
        return None
    from sklearn.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(TREES, oob_score=True, random_state=0).fit(examples, labels)
    votes = forest.predict_proba(unlabelled) if len(unlabelled) else np.zeros((0, len(forest.classes_)))
    return Suggestions(float(forest.oob_score_), forest.classes_[votes.argmax(axis=1)], votes.max(axis=1))


def spread_over(classes: NDArray[np.str_]) -> NDArray[np.intp]:
    """An order that takes each class in turn, so that the first few labels cover them all."""
    turn = np.empty(len(classes))
    shuffled = np.random.default_rng(0).permutation(len(classes))
    for name in np.unique(classes):
        members = shuffled[classes[shuffled] == name]
        turn[members] = np.arange(len(members))
    return np.argsort(turn, kind="stable")
