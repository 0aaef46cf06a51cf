"""Runs seen as a whole, alone and side by side."""

from typing import Annotated

from fastapi import APIRouter, Query

from leniarium.analysis.differences import setting_differences
from leniarium.analysis.novelty import shared_forms
from leniarium.api.dashboards import dashboard
from leniarium.api.schemas.dashboard import ComparedRun, Comparison, Dashboard, SettingDifference
from leniarium.api.services import LONG, Served
from leniarium.limits import MAX_COMPARED_RUNS
from leniarium.store.lifecycle import get_run
from leniarium.store.listing import Shelf
from leniarium.store.vectors import read_fingerprints

router = APIRouter(tags=["runs"])


@router.get("/runs/{run_id}/dashboard")
def get_dashboard(run_id: int, services: Served) -> Dashboard:
    """Its pace, what its archive holds, its history, and anything that is wrong."""
    with services.database.snapshot() as session:
        return dashboard(session, services.archives, get_run(session, run_id))


@router.get("/comparison", dependencies=LONG)
def compare_runs(
    run: Annotated[list[int], Query(min_length=1, max_length=MAX_COMPARED_RUNS)], services: Served
) -> Comparison:
    """Their dashboards, the forms that they share, and the settings in which they differ."""
    with services.database.snapshot() as session:
        dashboards = [dashboard(session, services.archives, get_run(session, one)) for one in run]
        fingerprints = [read_fingerprints(session, Shelf("archive", one))[1] for one in run]
    shared = shared_forms(fingerprints)
    differences = setting_differences([one.run.settings for one in dashboards])
    return Comparison(
        runs=[
            ComparedRun(dashboard=one, forms=shared[index][index], shared_forms=shared[index])
            for index, one in enumerate(dashboards)
        ],
        differences=[SettingDifference(key=key, values=values) for key, values in differences.items()],
    )
