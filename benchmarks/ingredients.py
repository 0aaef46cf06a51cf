"""What each ingredient of `discover` adds: the forms found in equal time with one left out.

taskset --cpu-list 0 python benchmarks/ingredients.py [--minutes 1] [--seeds 1 2 3] [NAME ...]
"""

import argparse
from typing import Any

import numpy as np
from sklearn.neighbors import kneighbors_graph

import leniarium
from leniarium.search.exploration import Result
from leniarium.search.individual import fingerprints_of

WITHOUT: dict[str, dict[str, Any]] = {
    "nothing": {},
    "learning": {"descriptor.kind": "projection"},
    "guidance": {"archive.guidance": 0},
    "surgery": {"variation.surgery": False},
    "roaming": {"archive.roaming": 0},
    "fifth-ring": {"variation.rings": 4},
    "retries": {"evaluation.retries": 0},
}


def neighbours_kept(run: Result) -> float:
    """Of an elite's ten nearest by fingerprint, how many are among its ten nearest by descriptor."""
    descriptors = np.array([placement.descriptor for placement in run.placements])
    true, described = (kneighbors_graph(points, 10) for points in (fingerprints_of(run.elites), descriptors))
    return round(float(true.multiply(described).sum()) / len(run.elites), 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(WITHOUT), metavar="NAME", help=", ".join(WITHOUT))
    parser.add_argument("--minutes", type=float, default=1)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    options = parser.parse_args()
    leniarium.explore("discover", seed=0, generations=1, overrides={"population": 200})  # loads everything
    for name in options.names:
        runs = [
            leniarium.explore("discover", seed, minutes=options.minutes, overrides=WITHOUT[name])
            for seed in options.seeds
        ]
        forms, kept = [run.progress.forms for run in runs], [neighbours_kept(run) for run in runs]
        print(f"Without {name}: {forms} forms, and {kept} of ten neighbours kept", flush=True)
