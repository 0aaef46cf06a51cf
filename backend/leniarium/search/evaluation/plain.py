"""The thesis's evaluation: every candidate runs to the end."""

from leniarium.lenia.engines.cpu.world import World, start_world
from leniarium.lenia.kernels import is_empty
from leniarium.lenia.pattern import to_cells
from leniarium.lenia.rule import Rule
from leniarium.observe.forms import Fingerprints, fingerprint
from leniarium.observe.traces import trace
from leniarium.observe.verification import DIED, ONE_BODY
from leniarium.search.evaluation.measuring import Grown
from leniarium.search.individual import Candidate


def _glance(world: World, rule: Rule) -> Fingerprints | None:
    """A fingerprint from the next 50 steps, if the world holds one small body."""
    if not 0 < world.record(1, 0).boxes[0, 2:4].max() < world.size / 2:
        return None
    life = trace(world.record(10, 5), rule.R)
    return fingerprint(life, rule, 5) if life.unity.min() >= ONE_BODY else None


def grow(candidate: Candidate, size: int, steps: int) -> Grown | str:
    """What the candidate became. An empty kernel is dead before it starts."""
    if is_empty(candidate.rule):
        return DIED
    world = start_world(candidate.rule, to_cells(candidate.start), size)
    cells, age = {}, 0
    moments = [min(moment, steps) for moment in (0, 50, 100)]
    for moment in sorted({*moments, steps - 1, steps}):
        world.advance(moment - age)
        cells[moment], age = world.cells(), moment
    earlier = tuple(cells[moment] for moment in moments)
    return Grown(
        steps, cells[steps - 1], cells[steps], fingerprint=_glance(world, candidate.rule), earlier=earlier
    )
