"""Measure a pattern that no search made."""

from leniarium.lenia.kernels import check_rule
from leniarium.lenia.pattern import Pattern, check_fit, to_grid
from leniarium.limits import MAX_WORLD
from leniarium.observe.broods import find_brood, may_breed
from leniarium.observe.verification import verify
from leniarium.search.evaluation.measuring import individual_of
from leniarium.search.evaluation.plain import grow
from leniarium.search.fitness import SpeedFitness
from leniarium.search.individual import Candidate, Individual

_STEPS = 200


def appraise(pattern: Pattern) -> Individual:
    """Grow an imported or edited pattern in a world with room for it, and verify it."""
    check_rule(pattern.rule)
    check_fit(pattern.cells, MAX_WORLD)
    room = max(256, max(pattern.cells.shape[1:]) + int(3 * pattern.rule.reach))
    size = min(-(-room // 128) * 128, MAX_WORLD)
    candidate = Candidate(
        key=0, generation=0, rule=pattern.rule, start=to_grid(pattern.cells), origin="import"
    )
    grown, verdict = grow(candidate, size, _STEPS), verify(pattern)
    assert not isinstance(grown, str)
    if may_breed(verdict) and (brood := find_brood(pattern)):
        grown = grown._replace(behaviour=brood.behaviour, fingerprint=brood.fingerprint)
    elif verdict.lasting and grown.world.any():
        grown = grown._replace(behaviour=verdict.behaviour, fingerprint=verdict.fingerprint)
    return individual_of(candidate, grown, SpeedFitness(), 0)
