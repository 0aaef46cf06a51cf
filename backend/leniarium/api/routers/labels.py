"""Labels, the queue of what to label next, and how labels compare with the automatic classes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Query

from leniarium.api.cards import individual
from leniarium.api.dashboards import elite_labels, tally
from leniarium.api.paging import selection_of
from leniarium.api.schemas.individuals import Individual
from leniarium.api.schemas.labels import (
    Agreement,
    AgreementCell,
    Labelling,
    Labellings,
    LabelQueue,
    NewLabel,
    Relabelled,
)
from leniarium.api.schemas.queries import FormMembers
from leniarium.api.services import LIVE, Served, Services
from leniarium.api.teaching import label_queue
from leniarium.limits import MAX_PAGE
from leniarium.observe.measurements import Category
from leniarium.store.annotations import set_labels
from leniarium.store.lifecycle import get_run
from leniarium.store.listing import Selection, Shelf, get_card, home_of, places
from leniarium.store.models import Label

router = APIRouter(tags=["labels"])


@router.put("/individuals/{individual_id}/label")
def set_label(individual_id: int, body: NewLabel, services: Served) -> Individual:
    return _label_one(services, individual_id, body.label)


@router.delete("/individuals/{individual_id}/label")
def clear_label(individual_id: int, services: Served) -> Individual:
    return _label_one(services, individual_id, None)


@router.post("/labels")
def label_many(body: Labellings, services: Served) -> Relabelled:
    """Set or clear the labels of a selection: all of them or, if one is missing, none."""
    return _relabel(services, {change.individual_id: change.label for change in body.changes})


@router.put("/individuals/{individual_id}/form/label")
def label_form(
    individual_id: int, body: NewLabel, filters: Annotated[FormMembers, Query()], services: Served
) -> Relabelled:
    """Label its form in its run's archive, or in the library if it has no run.

    Given a folded list's filters, it labels only the members that the list's `form_size` counted.
    """
    with services.database.snapshot() as session:
        shelf = home_of(get_card(session, individual_id), filters.among)
        members = services.archives.form_of(session, shelf, individual_id)
        selection = selection_of(session, services.archives, shelf, filters)
        if selection != Selection(shelf):
            allowed = members if selection.ids is None else list({*members} & {*selection.ids})
            members = [one for _, one in places(session, replace(selection, ids=allowed))]
    return _relabel(services, dict.fromkeys(members, body.label))


@router.get("/runs/{run_id}/queue", dependencies=LIVE)
def get_label_queue(
    run_id: int,
    services: Served,
    among: Literal["archive", "rejected"] = "archive",
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 20,
) -> LabelQueue:
    """What to label next, with the suggestions of a classifier that learns from this run's labels."""
    with services.learning, services.database.snapshot() as session:
        table = services.archives.table(session, get_run(session, run_id))
        return label_queue(session, run_id, Shelf(among, run_id), table, limit)


@router.get("/runs/{run_id}/agreement")
def get_agreement(run_id: int, services: Served) -> Agreement:
    """The archive by label, beside the archive by automatic class."""
    with services.database.snapshot() as session:
        run = get_run(session, run_id)
        table = services.archives.table(session, run)
        labels = elite_labels(session, run, table)
    classes = table.category.tolist()
    pairs = Counter((classes[row], label) for row, label in labels.items())
    return Agreement(
        classes=tally(classes, Category),
        labels=tally(list(labels.values()), Label),
        unlabelled=len(classes) - len(labels),
        table=[
            AgreementCell(category=kind, label=label, count=n) for (kind, label), n in sorted(pairs.items())
        ],
        disagreements=sum(n for (kind, label), n in pairs.items() if label not in (kind, "unsure")),
    )


def _label_one(services: Services, individual_id: int, label: Label | None) -> Individual:
    with services.database.write() as session:
        set_labels(session, {individual_id: label})
        return individual(session, individual_id)


def _relabel(services: Services, labels: Mapping[int, Label | None]) -> Relabelled:
    with services.database.write() as session:
        before = set_labels(session, labels)
    return Relabelled(undo=[Labelling(individual_id=one, label=label) for one, label in before.items()])
