"""A ladder of ever dearer tests, which only a new lasting animal climbs to the top."""

from leniarium.lenia.engines.cpu.world import World
from leniarium.lenia.pattern import Pattern, to_cells, to_grid
from leniarium.lenia.resampling import trim
from leniarium.observe.forms import Fingerprints, fingerprint, first_within
from leniarium.observe.traces import trace
from leniarium.observe.verification import ONE_BODY, SPLIT, end_of, verify
from leniarium.search.evaluation.measuring import Grown
from leniarium.search.individual import Candidate

KNOWN = "a form already found"
_SHOWN = 200  # one reject in this many is kept, for people to look at


def climb(candidate: Candidate, size: int, steps: int, known: Fingerprints, radius: float) -> Grown | str:
    rule = candidate.rule
    limit = int(max(candidate.start.shape[1:]) + 2 * rule.reach)
    if max(candidate.start.shape[1:]) > size - 2 * rule.reach:
        return "spread without bound"
    world = World(rule, to_cells(candidate.start), size, limit)
    reason = None
    for wait in (steps // 4 - 20, steps - steps // 4 - 22):
        world.advance(wait)
        recording = world.record(4, 5)
        if reason := end_of(world):
            break
        life = trace(recording, rule.R)
        if life.unity.min() < ONE_BODY:
            reason = SPLIT
        elif first_within(fingerprint(life, rule, 5), known, radius) >= 0:
            reason = KNOWN
        if reason:
            break
    if reason and candidate.key % _SHOWN:
        return reason
    world.advance(1)
    previous = world.cells()
    world.advance(1)
    grown = Grown(world.age, previous, world.cells(), rejection=reason)
    if reason:
        return grown
    verdict = verify(Pattern(rule, to_cells(to_grid(trim(grown.world)))))
    if verdict.reason:
        return verdict.reason
    if first_within(verdict.fingerprint, known, radius) >= 0:
        return KNOWN
    return grown._replace(behaviour=verdict.behaviour, fingerprint=verdict.fingerprint)
