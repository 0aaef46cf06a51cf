"""Whether an animal is new: how near it comes to known ones, and what may honestly be said."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from leniarium.observe.forms import FORM_RADIUS, cover, nearest

Finding = Literal["known", "seen", "close", "new", "unknown"]

CLOSE = 1.5
"""In radii of a form. Nearer than this, a pair may be one form that was measured a little differently."""


@dataclass(frozen=True)
class Match:
    id: int
    distance: float
    """In radii of a form."""


def closest(
    fingerprint: NDArray[np.float32],
    known: Iterable[tuple[NDArray[np.int64], NDArray[np.float32]]],
    count: int,
) -> list[Match]:
    """The nearest few, among groups of (ids, fingerprints)."""
    found: dict[int, float] = {}
    for ids, fingerprints in known:
        if len(ids):
            distances, rows = nearest(fingerprint[None], fingerprints, k=min(count, len(ids)))
            found.update(zip(ids[rows[0]].tolist(), (distances[0] / FORM_RADIUS).tolist(), strict=True))
    return [Match(one, found[one]) for one in sorted(found, key=found.__getitem__)[:count]]


def judge(species: tuple[str, float] | None, sighting: tuple[str, float] | None) -> tuple[Finding, str]:
    """From the name and distance of the nearest in the catalogue (None if absent) and in other runs."""
    unchecked = "" if species else " Chan's catalogue is absent, so it may be a known species."
    if species and species[1] < 1:
        return "known", f"It has the same form as {species[0]}, in Chan's catalogue."
    if sighting and sighting[1] < 1:
        aside = unchecked or " No lasting species in Chan's catalogue has its form."
        return "seen", f"Run {sighting[0]} has found this form too.{aside}"
    if species and species[1] < CLOSE:
        return "close", f"It is close to {species[0]}, in Chan's catalogue, and may be a variety of it."
    if sighting and sighting[1] < CLOSE:
        return (
            "close",
            f"It is close to an animal of run {sighting[0]}, and may be a variety of it.{unchecked}",
        )
    if species is None:
        return "unknown", f"None of your other runs has this form.{unchecked}"
    return "new", (
        "No lasting species in Chan's catalogue has this form, and none of your other runs. "
        "Others may have found it elsewhere, and the measure is not the eye: compare it with the nearest."
    )


def shared_forms(archives: Sequence[NDArray[np.float32]]) -> list[list[int]]:
    """[i][j] is how many of archive i's forms archive j also has. Each archive is its fingerprints."""

    def found_in(forms: NDArray[np.float32], archive: NDArray[np.float32]) -> int:
        return int((nearest(forms, archive)[0] < FORM_RADIUS).sum()) if len(forms) and len(archive) else 0

    forms = [archive[np.unique(cover(archive))] if len(archive) else archive for archive in archives]
    return [[found_in(own, archive) for archive in archives] for own in forms]
