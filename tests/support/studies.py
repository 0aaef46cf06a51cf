"""Small studies, and findings that are made up to order."""

import numpy as np

from leniarium.analysis.studies import parse_plan
from leniarium.analysis.studies.findings import Findings
from leniarium.analysis.studies.survey import Snapshot, Trail
from leniarium.store.studies import states

# A tenth of a second a run. The four set-ups train nothing, and keep one population of animals.
TINY_STUDY = {
    "name": "Tiny",
    "presets": ["novelty-only", "fitness-only"],
    "seeds": 2,
    "generations": 4,
    "snapshots": 2,
    "overrides": {"population": 16, "steps": 150},
}


def tiny_plan(**changes):
    return parse_plan(TINY_STUDY | changes)


def study_state(database, study_id):
    """Its status, and its members."""
    with database.snapshot() as session:
        members = states.members_of(session, study_id)
        return states.status_of(states.get_study(session, study_id), members), members


def made_up_findings(morphology, fitness, forms=1, shares=(1.0,)):
    """Of an archive of lasting animals, whose quality is twice their fitness."""
    count, fitness = len(fitness), np.array(fitness, float)
    snapshots = [
        Snapshot(
            share=share,
            generation=round(10 * share),
            evaluations=round(1000 * share),
            seconds=share,
            elites=count,
            lasting=count,
            forms=round(forms * share),
            moving=0,
            coverage=0,
            qd_score=0,
            best_quality=2 * fitness.max(initial=0),
        )
        for share in shares
    ]
    return Findings(
        trail=Trail(snapshots=snapshots, best_fitness=max(fitness, default=None)),
        cells=count,
        keys=np.arange(count),
        fitness=fitness,
        classes=np.ones(count, np.int8),
        mass=np.full(count, 0.01),
        morphology=np.array(morphology, np.float32).reshape(-1, 3),
        lasting=np.ones(count, bool),
        first=np.arange(count) < forms,
        quality=2 * fitness,
        places=np.zeros((count, 2)),
        vacancies=np.zeros((0, 2)),
        gallery=(),
        crowd=(),
        reconstructions=(),
    )
