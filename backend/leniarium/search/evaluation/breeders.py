"""The ladder's side door, for candidates that divide or emit gliders."""

from leniarium.lenia.engines.cpu.world import start_world
from leniarium.lenia.pattern import Pattern, to_cells, to_grid
from leniarium.lenia.resampling import turned
from leniarium.observe.broods import find_brood
from leniarium.search.evaluation.measuring import Grown
from leniarium.search.evaluation.rungs import finish
from leniarium.search.gate import Gate
from leniarium.search.individual import Candidate

_PATIENCE = 50  # for each birth, in looks
_ANGLE, _SCALE = 0.43, 1.15


def raise_brood(candidate: Candidate, size: int, gate: Gate) -> tuple[Candidate, Grown | str] | None:
    """If it breeds, and a turned copy does too: a newborn in its place, grown until it has just parted."""
    rule = candidate.rule
    brood = find_brood(Pattern(rule, to_cells(candidate.start)), _PATIENCE)
    if brood is None or max(brood.newborn.shape[1:]) > size / 2:
        return None
    if reason := gate.bars(brood.fingerprint):
        return candidate, reason
    again = find_brood(turned(Pattern(rule, brood.newborn), _ANGLE, round(_SCALE * rule.R)), 2 * _PATIENCE)
    if again is None or again.behaviour.name != brood.behaviour.name:
        return None
    world = start_world(rule, brood.newborn, size)
    world.advance(brood.steps)
    grown = finish(world)._replace(behaviour=brood.behaviour, fingerprint=brood.fingerprint)
    return candidate.model_copy(update={"start": to_grid(brood.newborn)}), grown
