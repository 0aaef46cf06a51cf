"""Count the lasting animals and the forms in a set of patterns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from leniarium.lenia.cores import on_every_core
from leniarium.lenia.pattern import Pattern
from leniarium.observe.behaviour import MOVING
from leniarium.observe.broods import Brood, find_brood, may_breed
from leniarium.observe.forms import FINGERPRINT_SIZE, FORM_RADIUS, Fingerprints, cover, first_within
from leniarium.observe.richness import Richness, richness_of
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


def census_of(verdicts: list[Verdict], among: Iterable[int] | None = None) -> Census:
    """With `among`, only the animals at those positions count."""
    lasting = [i for i in (range(len(verdicts)) if among is None else among) if verdicts[i].lasting]
    fingerprints = np.array([verdicts[i].fingerprint for i in lasting], np.float32).reshape(
        -1, FINGERPRINT_SIZE
    )
    return Census(verdicts, lasting, fingerprints, [lasting[row] for row in np.unique(cover(fingerprints))])


def take_census(patterns: Sequence[Pattern]) -> Census:
    return census_of(verify_all(patterns))


def rich_animals(census: Census) -> tuple[Census, Census]:
    """Those that need two kernels or more, and those of them that have two coupled channels or more."""

    def richness(verdict: Verdict) -> Richness:
        assert verdict.rule is not None and verdict.body is not None
        return richness_of(Pattern(verdict.rule, verdict.body))

    found = on_every_core(richness, [census.verdicts[i] for i in census.lasting])
    rich = {i: one for i, one in zip(census.lasting, found, strict=True) if one.kernels > 1}
    coupled = [i for i, one in rich.items() if one.channels > 1]
    return census_of(census.verdicts, rich), census_of(census.verdicts, coupled)


def breeders(patterns: Sequence[Pattern], census: Census) -> dict[int, Brood]:
    """The dividers and emitters, by position."""
    suspects = [i for i, verdict in enumerate(census.verdicts) if may_breed(verdict)]
    broods = on_every_core(find_brood, [patterns[i] for i in suspects])
    return {i: brood for i, brood in zip(suspects, broods, strict=True) if brood}
