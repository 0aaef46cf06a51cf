"""Launching, steering and deleting runs."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from sqlalchemy.orm import Session

from leniarium.api.dashboards import describe_runs
from leniarium.api.launching import launch
from leniarium.api.paging import read_cursor, write_cursor
from leniarium.api.schemas.runs import Deletion, Extension, NewRun, Run, RunClone, RunEdit, RunPage
from leniarium.api.services import LONG, Served, Services
from leniarium.limits import MAX_PAGE
from leniarium.search.presets import load_settings, override_settings
from leniarium.store import deletion, lifecycle, models
from leniarium.store.individuals import founder_ids
from leniarium.store.overview import count_individuals, newest_runs

router = APIRouter(prefix="/runs", tags=["runs"])


@router.get("")
def list_runs(
    services: Served,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 100,
    cursor: Annotated[str | None, Query(max_length=200)] = None,
) -> RunPage:
    """The newest first."""
    before = read_cursor("runs", cursor)[1] if cursor else None
    with services.database.read() as session:
        found = newest_runs(session, limit + 1, before)
        more = write_cursor("runs", (0.0, found[limit - 1].id)) if len(found) > limit else None
        return RunPage(items=describe_runs(session, found[:limit]), next=more)


@router.post("", status_code=201)
def create_run(body: NewRun, services: Served) -> Run:
    """Launch a run from a preset. With `founders`, it breeds from those individuals."""
    return launch(services, body.preset, load_settings(body.preset, body.overrides), body, body.founders)


@router.get("/{run_id}")
def get_run(run_id: int, services: Served) -> Run:
    with services.database.read() as session:
        return describe_runs(session, [lifecycle.get_run(session, run_id)])[0]


@router.patch("/{run_id}")
def rename_run(run_id: int, body: RunEdit, services: Served) -> Run:
    with services.database.write() as session:
        run = lifecycle.get_run(session, run_id, lock=True)
        run.name = body.name
        return describe_runs(session, [run])[0]


@router.post("/{run_id}/pause")
def pause_run(run_id: int, services: Served) -> Run:
    return _steer(services, lifecycle.pause_run, run_id)


@router.post("/{run_id}/resume")
def resume_run(run_id: int, services: Served) -> Run:
    """Go on with a paused or a failed run."""
    return _steer(services, lifecycle.resume_run, run_id)


@router.post("/{run_id}/cancel")
def cancel_run(run_id: int, services: Served) -> Run:
    """Stop it, and keep what it found."""
    return _steer(services, lifecycle.cancel_run, run_id)


@router.post("/{run_id}/extend")
def extend_run(run_id: int, body: Extension, services: Served) -> Run:
    """Give it more generations or minutes. One that had ended starts again."""
    return _steer(services, partial(lifecycle.extend_run, **body.model_dump()), run_id)


@router.post("/{run_id}/clone", status_code=201)
def clone_run(run_id: int, services: Served, body: RunClone | None = None) -> Run:
    """Launch a run with the same settings and founders. Give the same seed to repeat it exactly."""
    body = body or RunClone()
    with services.database.read() as session:
        original, founders = lifecycle.get_run(session, run_id), founder_ids(session, run_id)
    settings = override_settings(original.settings, body.overrides)
    return launch(services, original.preset, settings, body, founders, run_id)


@router.get("/{run_id}/deletion")
def preview_deletion(run_id: int, services: Served) -> Deletion:
    """What deleting it would take. Individuals in the library, and the ancestors of others, would stay."""
    with services.database.snapshot() as session:
        labels = deletion.labels_lost(session, run_id)
        individuals, annotated = count_individuals(session, run_id)
    return Deletion(individuals=individuals, labels=labels, annotated=annotated)


@router.delete("/{run_id}", dependencies=LONG)
def delete_run(run_id: int, services: Served) -> Deletion:
    """Delete it for good, and say what went with it."""
    lost = preview_deletion(run_id, services)
    deletion.delete_run(services.database, run_id)
    services.pictures.forget()
    return lost


def _steer(services: Services, change: Callable[[Session, int], models.Run], run_id: int) -> Run:
    with services.database.write() as session:
        run = change(session, run_id)
        described = describe_runs(session, [run])[0]
    if run.status == "queued":
        services.broker.wake(run.id, run.seq)
    return described
