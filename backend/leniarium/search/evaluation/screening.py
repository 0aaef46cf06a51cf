"""A cheap evaluation that keeps single steady bodies, however often their form has been seen."""

from leniarium.lenia.kernels import is_empty
from leniarium.lenia.pattern import to_cells
from leniarium.observe.forms import fingerprint
from leniarium.observe.stages import CPU, Stage
from leniarium.observe.verification import DIED, ONE_BODY, SPLIT, SPREAD, UNSTEADY, end_of
from leniarium.search.evaluation.measuring import Grown
from leniarium.search.evaluation.rungs import LAST_STEPS, finish, limit_for
from leniarium.search.individual import Candidate

_EVERY = 5  # steps between frames
_LOOKS = ((0.5, 6), (1.0, 12))
"""For each: the share of the steps by which it ends, and its frames."""
_GAP = 0.27  # in R. Cells further apart are two bodies, so that a flock is not taken for one large animal.
_CREEP = 0.05  # the most that the mean mass may change from the first look to the second


def screen(candidate: Candidate, size: int, steps: int, stage: Stage = CPU) -> Grown | str:
    """What the candidate became, or why it was dropped."""
    rule, limit = candidate.rule, limit_for(candidate, size)
    if is_empty(rule):
        return DIED
    if max(candidate.start.shape[1:]) > limit:
        return SPREAD
    world, looks = stage.start(rule, to_cells(candidate.start), size, limit), []
    for share, frames in _LOOKS:
        wait = int(share * steps) - LAST_STEPS - frames * _EVERY - world.age
        recording = world.record(frames, _EVERY, wait)
        if reason := end_of(world):
            return reason
        looks.append(stage.trace(recording, max(_GAP * rule.R, 1.5)))
        if looks[-1].unity.min() < ONE_BODY:
            return SPLIT
    if abs(looks[1].mass.mean() / looks[0].mass.mean() - 1) > _CREEP:
        return UNSTEADY
    grown = finish(world)
    return end_of(world) or grown._replace(fingerprint=fingerprint(looks[1], rule, _EVERY))
