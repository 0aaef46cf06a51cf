"""What counts as new in a search.

A search soon finds whatever its gate overrates. The census's fingerprint overrates the small inner rings and
the finest harmonics, so a newcomer must also differ by a second one. That weighs rings by their area, softens
those harmonics, and looks harder at size and speed. Its distances are on the same scale as the census's.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from leniarium.lenia.compilation import brief, compiled
from leniarium.observe.forms import FINGERPRINT_SIZE, FORM_RADIUS, HARMONICS, Fingerprints, first_within
from leniarium.observe.traces import RINGS
from leniarium.search.trials import Ladder

KNOWN = "a form already found"

_BY_HARMONIC = [1.2, *[0.8] * 8, *[0.35] * (HARMONICS - 9)]
_BY_RING = 0.5 * np.sqrt(np.arange(RINGS) + 0.5)
_WEIGHTS = np.array([1.8, 1.5, *np.outer(_BY_HARMONIC, _BY_RING).ravel()], np.float32)


@brief
def _weighed(fingerprints: Fingerprints) -> Fingerprints:
    points = np.empty_like(fingerprints)
    for row, values in enumerate(fingerprints):
        for i, value in enumerate(values):
            points[row, i] = _WEIGHTS[i] * (value if i < 2 else np.sqrt(value + np.float32(0.01)))
    return points


class Known(NamedTuple):
    """Forms, a row each, and how far a newcomer must lie from them by each fingerprint."""

    plain: Fingerprints
    weighed: Fingerprints
    plain_radius: float
    weighed_radius: float

    @classmethod
    def under(cls, trial: Ladder) -> Self:
        """None yet."""
        empty = np.empty((0, FINGERPRINT_SIZE), np.float32)
        return cls(empty, empty, trial.spacing * FORM_RADIUS, trial.novelty * FORM_RADIUS)

    def plus(self, fingerprints: Fingerprints) -> Self:
        plain = np.concatenate([self.plain, fingerprints], dtype=np.float32)
        added = _weighed(plain[len(self.plain) :])
        return self._replace(plain=plain, weighed=np.concatenate([self.weighed, added]))


@compiled
def meet(fingerprint: Fingerprints, known: Known, share: float) -> int:
    """The first row that bars a fingerprint within a share of the radii, or -1."""
    row = first_within(_weighed(fingerprint.reshape(1, -1))[0], known.weighed, share * known.weighed_radius)
    return row if row >= 0 else first_within(fingerprint, known.plain, share * known.plain_radius)


@dataclass
class Gate:
    """Bars the forms that are known. Each candidate has its own."""

    known: Known
    met: int | None = None
    """The row of the form that barred the way."""

    def bars(self, fingerprint: Fingerprints) -> str | None:
        row = meet(fingerprint, self.known, 1.0)
        self.met = row if row >= 0 else None
        return KNOWN if row >= 0 else None
