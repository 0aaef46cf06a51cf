"""What counts as new in a search.

A search soon finds whatever its gate overrates. The census's fingerprint overrates the small inner rings and
the finest harmonics, so the gate weighs rings by their area, softens those harmonics, and looks harder at
size and speed. Its distances are on the same scale as the census's.
"""

from dataclasses import dataclass

import numpy as np

from leniarium.lenia.compilation import brief, compiled
from leniarium.observe.forms import HARMONICS, Fingerprints, first_within
from leniarium.observe.traces import RINGS

KNOWN = "a form already found"

_BY_HARMONIC = [1.2, *[0.8] * 8, *[0.35] * (HARMONICS - 9)]
_BY_RING = 0.5 * np.sqrt(np.arange(RINGS) + 0.5)
_WEIGHTS = np.array([1.8, 1.5, *np.outer(_BY_HARMONIC, _BY_RING).ravel()], np.float32)


@brief
def weighed(fingerprints: Fingerprints) -> Fingerprints:
    """Rows of fingerprints, as the gate sees them."""
    points = np.empty_like(fingerprints)
    for row, values in enumerate(fingerprints):
        for i, value in enumerate(values):
            points[row, i] = _WEIGHTS[i] * (value if i < 2 else np.sqrt(value + np.float32(0.01)))
    return points


@compiled
def meet(fingerprint: Fingerprints, known: Fingerprints, radius: float) -> int:
    """The first row of `known` that bars a fingerprint, or -1."""
    return first_within(weighed(fingerprint.reshape(1, -1))[0], known, radius)


@dataclass
class Gate:
    """Bars the forms that are known. Each candidate has its own."""

    known: Fingerprints
    """`weighed` fingerprints."""
    radius: float
    met: int | None = None
    """The row of the form that barred the way."""

    def bars(self, fingerprint: Fingerprints) -> str | None:
        row = meet(fingerprint, self.known, self.radius)
        self.met = row if row >= 0 else None
        return KNOWN if row >= 0 else None
