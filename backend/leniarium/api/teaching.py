"""The queue of individuals to label, ordered by a classifier that learns from the labels so far."""

from collections import Counter

import numpy as np
from sqlalchemy.orm import Session

from leniarium.analysis.suggestions import MIN_EXAMPLES, spread_over, suggest
from leniarium.api.cards import card_fields
from leniarium.api.dashboards import tally
from leniarium.api.schemas.labels import Classifier, LabelQueue, SuggestedCard
from leniarium.observe.measurements import Category
from leniarium.store.annotations import run_labels
from leniarium.store.listing import Selection, Shelf, load_cards, places
from leniarium.store.vectors import ArchiveTable, Vectors, categories_of, read_features


def label_queue(session: Session, run_id: int, shelf: Shelf, table: ArchiveTable, limit: int) -> LabelQueue:
    every = run_labels(session, run_id)
    taught = {one: label for one, label in sorted(every.items()) if label != "unsure"}
    waiting = [one for _, one in places(session, Selection(shelf)) if one not in every]
    examples, unlabelled = (_features(session, table, ids) for ids in (list(taught), waiting))
    labels = np.array(list(taught.values()), np.str_)
    found = suggest(examples, labels, unlabelled)

    order = np.argsort(found.confidence, kind="stable") if found else spread_over(categories_of(unlabelled))
    guesses = {
        waiting[row]: found and {"label": str(found.labels[row]), "confidence": found.confidence[row]}
        for row in order[:limit].tolist()
    }
    rows = load_cards(session, list(guesses), run_id)
    classifier = Classifier(
        trained=found is not None,
        message=f"Right on {found.accuracy:.0%} of {len(labels):,} labels, each held out in turn."
        if found
        else f"Suggestions begin once there are {MIN_EXAMPLES} labels, of at least two kinds.",
        examples=len(labels),
        accuracy=found.accuracy if found else None,
        majority_accuracy=max(Counter(taught.values()).values()) / len(taught) if taught else None,
        automatic_accuracy=float(np.mean(categories_of(examples) == labels)) if taught else None,
    )
    return LabelQueue(
        classifier=classifier,
        items=[
            SuggestedCard.model_validate(card_fields(row) | {"suggestion": guesses[row.id]}) for row in rows
        ],
        unlabelled=len(waiting),
        suggested=tally(found.labels.tolist() if found else [], Category),
    )


def _features(session: Session, table: ArchiveTable, ids: list[int]) -> Vectors:
    """Only an elite has a descriptor. Row -1 is the blank one."""
    descriptors = np.pad(table.descriptors, ((0, 1), (0, 0)), constant_values=np.nan)
    return np.hstack([read_features(session, ids), descriptors[table.rows_of(ids)]])
