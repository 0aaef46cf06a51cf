"""Count the lasting animals and the forms in a set of patterns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from leniarium.lenia.cores import on_every_core
from leniarium.lenia.pattern import Pattern
from leniarium.observe.behaviour import MOVING
from leniarium.observe.forms import FINGERPRINT_SIZE, FORM_RADIUS, Fingerprints, cover, first_within
from leniarium.observe.verification import Verdict, verify


def verify_all(patterns: Sequence[Pattern]) -> list[Verdict]:
    return on_every_core(verify, patterns)


@dataclass(frozen=True)
class Census:
    verdicts: list[Verdict]
    lasting: list[int]
    """The positions of the lasting animals."""
    fingerprints: Fingerprints
    """Theirs, a row each."""
    forms: list[int]
    """The position of each form's first member."""

    @property
    def moving(self) -> list[int]:
        """The forms that move."""
        return [i for i in self.forms if (life := self.verdicts[i].behaviour) and life.speed > MOVING]

    def found_in(self, other: "Census") -> list[int]:
        """The forms here that match an animal there."""
        return [
            i
            for i in self.forms
            if first_within(self.verdicts[i].fingerprint, other.fingerprints, FORM_RADIUS) >= 0
        ]


def take_census(patterns: Sequence[Pattern]) -> Census:
    verdicts = verify_all(patterns)
    lasting = [i for i, verdict in enumerate(verdicts) if verdict.lasting]
    fingerprints = np.array([verdicts[i].fingerprint for i in lasting], np.float32).reshape(
        -1, FINGERPRINT_SIZE
    )
    return Census(verdicts, lasting, fingerprints, [lasting[row] for row in np.unique(cover(fingerprints))])
