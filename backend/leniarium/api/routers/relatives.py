"""An individual among others: its neighbours, its ancestors, and whether it is new."""

from typing import Annotated

import numpy as np
from fastapi import APIRouter, Query
from safetensors import SafetensorError

from leniarium.analysis.differences import rule_changes
from leniarium.analysis.novelty import Match, closest, judge
from leniarium.analysis.suggestions import load_classifier
from leniarium.analysis.work import VERIFICATION_STEPS, check_work, roomy_size
from leniarium.api.cards import card_fields, cards
from leniarium.api.errors import NO_CATALOGUE
from leniarium.api.pictures import data_url
from leniarium.api.schemas.individuals import Card
from leniarium.api.schemas.inspection import (
    Ancestor,
    CatalogueMatch,
    Change,
    Lineage,
    Neighbour,
    Neighbours,
    Novelty,
    Reconstruction,
    RunMatch,
)
from leniarium.api.services import LONG, Served, Services
from leniarium.api.subjects import load_subject
from leniarium.errors import InputError
from leniarium.lenia.catalogue import CatalogueUnavailable
from leniarium.lenia.rule import Rule
from leniarium.limits import MAX_ANCESTORS
from leniarium.observe.verification import verify
from leniarium.store.checkpoints import load_checkpoint
from leniarium.store.lifecycle import ConflictError, get_run, settings_of
from leniarium.store.lineage import line_of
from leniarium.store.listing import Shelf, get_card, load_cards
from leniarium.store.overview import run_names
from leniarium.store.vectors import Vectors, other_fingerprints, read_fingerprints

router = APIRouter(prefix="/individuals/{individual_id}", tags=["individuals"])

MATCHES = 3


@router.get("/neighbours")
def list_neighbours(
    individual_id: int, services: Served, limit: Annotated[int, Query(ge=1, le=100)] = 8
) -> Neighbours:
    """The nearest in its run's archive, or in the library if it has no run."""
    fingerprint = load_subject(services.database, individual_id).fingerprint
    with services.database.snapshot() as session:
        run_id = get_card(session, individual_id).run_id
        table = None if run_id is None else services.archives.table(session, get_run(session, run_id))
        row = table.rows_of([individual_id])[0] if table else -1
        if table and row >= 0 and table.descriptors.size:
            space, distances = (
                "descriptor",
                np.linalg.norm(table.descriptors - table.descriptors[row], axis=1),
            )
            near = [Match(int(table.ids[i]), float(distances[i])) for i in np.argsort(distances)[: limit + 1]]
        elif fingerprint is not None:
            known = read_fingerprints(session, Shelf("archive", run_id) if table else Shelf("library"))
            space, near = "fingerprint", closest(fingerprint, [known], limit + 1)
        else:
            space, near = "none", []
        others = {match.id: match.distance for match in near if match.id != individual_id}
        found = cards(session, list(others)[:limit], run_id)
    return Neighbours(
        space=space, items=[Neighbour(card=card, distance=others[one]) for one, card in found.items()]
    )


@router.get("/ancestors")
def list_ancestors(
    individual_id: int, services: Served, limit: Annotated[int, Query(ge=1, le=MAX_ANCESTORS)] = 100
) -> Lineage:
    """Its line of first parents, with what changed at each step."""
    with services.database.snapshot() as session:
        line = line_of(session, get_card(session, individual_id).id, limit + 1)
        rows = load_cards(session, list(line))
    rules = [Rule.model_validate(row.record["rule"]) for row in rows]
    items = [
        Ancestor(
            card=Card.model_validate(card_fields(row)),
            parents=line[row.id],
            changes=[
                Change(field=field, before=old, after=new) for field, old, new in rule_changes(before, after)
            ],
        )
        for row, after, before in zip(rows[:limit], rules, [*rules[1:], rules[-1]], strict=False)
    ]
    return Lineage(items=items, complete=not items[-1].parents)


@router.get("/novelty", dependencies=LONG)
def get_novelty(individual_id: int, services: Served) -> Novelty:
    """Is it new? The nearest in Chan's catalogue and in other runs. The first call measures the catalogue."""
    subject = load_subject(services.database, individual_id)
    fingerprint = subject.fingerprint
    if subject.behaviour is None or fingerprint is None:  # not every search verifies what it keeps
        pattern = subject.pattern()
        check_work(subject.rule, roomy_size(pattern), VERIFICATION_STEPS)
        trial = verify(pattern)
        if (fingerprint := trial.fingerprint) is None:
            message = (
                f"It is not a lasting animal, so it has no form to compare: a turned copy {trial.reason}."
            )
            return Novelty(verdict="unknown", message=message, catalogue_problem=None, catalogue=[], runs=[])
    try:
        species, problem = _species(services, fingerprint), None
    except CatalogueUnavailable:
        species, problem = [], NO_CATALOGUE
    sightings = _sightings(services, individual_id, fingerprint)
    verdict, message = judge(
        (species[0].entry.name or species[0].entry.code, species[0].distance) if species else None,
        (sightings[0].run_name, sightings[0].distance) if sightings else None,
    )
    return Novelty(
        verdict=verdict, message=message, catalogue_problem=problem, catalogue=species, runs=sightings
    )


@router.get("/reconstruction", dependencies=LONG)
def get_reconstruction(individual_id: int, services: Served) -> Reconstruction:
    """What its run's VAE is shown of it, and what the VAE draws back."""
    subject = load_subject(services.database, individual_id)
    with services.database.snapshot() as session:
        run_id = get_card(session, individual_id).run_id
        checkpoint = None if run_id is None else load_checkpoint(session, run_id)
        if run_id is None or checkpoint is None:
            raise ConflictError(f"individual {individual_id} has no run with a trained descriptor")
        settings = settings_of(get_run(session, run_id))
    load_classifier()
    with services.reconstructing:
        from leniarium.search.aml import reconstruct

        try:
            picture, drawn = reconstruct(settings, checkpoint, subject)
        except InputError:
            raise
        except (
            SafetensorError,
            KeyError,
            ValueError,
            RuntimeError,
        ):  # it may have come from an imported file
            raise ConflictError(f"the checkpoint of run {run_id} cannot be read") from None
    error = float(np.square(picture - drawn).mean())
    return Reconstruction(picture=data_url(picture), reconstruction=data_url(drawn), error=error)


def _species(services: Services, fingerprint: Vectors) -> list[CatalogueMatch]:
    collections = services.collections
    return [
        CatalogueMatch(
            entry=collections.entry("catalogue", match.id),
            distance=match.distance,
            same_form=match.distance < 1,
        )
        for match in closest(fingerprint, [collections.catalogue_fingerprints()], MATCHES)
    ]


def _sightings(services: Services, individual_id: int, fingerprint: Vectors) -> list[RunMatch]:
    with services.database.snapshot() as session:
        known = other_fingerprints(session, get_card(session, individual_id).run_id)
        distances = {match.id: match.distance for match in closest(fingerprint, known, MATCHES)}
        found = cards(session, list(distances))
        names = run_names(session, [card.run_id for card in found.values() if card.run_id])
    return [
        RunMatch(
            card=card, run_name=names[card.run_id or 0], distance=distances[one], same_form=distances[one] < 1
        )
        for one, card in found.items()
    ]
