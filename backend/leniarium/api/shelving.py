"""Measuring patterns that people bring, and putting them in the library."""

from collections.abc import Sequence
from functools import partial

from leniarium.analysis.work import VERIFICATION_STEPS, check_work, roomy_size, step_work
from leniarium.api.cards import cards
from leniarium.api.schemas.individuals import Addition
from leniarium.errors import InputError
from leniarium.lenia.cores import on_every_core
from leniarium.lenia.kernels import check_rule
from leniarium.lenia.pattern import Pattern
from leniarium.limits import MAX_NAME, MAX_SELECTION, MAX_UPLOAD_WORK
from leniarium.search.evaluation import appraise
from leniarium.store.database import Database
from leniarium.store.individuals import Encoded, add_parents, encode
from leniarium.store.library import shelve


def add_patterns(
    database: Database, patterns: Sequence[Pattern], origin: str, parent: int | None = None
) -> Addition:
    """All of them or none."""
    _check(patterns)
    encoded = on_every_core(partial(_appraise, origin=origin), patterns)
    with database.write() as session:
        ids, added = shelve(session, encoded)
        add_parents(session, [(one, [parent]) for one in added if parent is not None])
    with database.read() as session:
        found = cards(session, ids)
    return Addition(items=[found[one] for one in ids if one in found], added=len(added))


def _check(patterns: Sequence[Pattern]) -> None:
    if not 0 < len(patterns) <= MAX_SELECTION:
        raise InputError(f"the library takes 1 to {MAX_SELECTION:,} patterns at once, got {len(patterns):,}")
    work = 0
    for number, pattern in enumerate(patterns, 1):
        size = roomy_size(pattern)
        try:
            check_work(pattern.rule, size, VERIFICATION_STEPS)
            check_rule(pattern.rule)
        except InputError as error:
            raise InputError(f"pattern {number} ({pattern.name!r:.80}) cannot be measured: {error}") from None
        work += VERIFICATION_STEPS * step_work(pattern.rule, size)
        if work > MAX_UPLOAD_WORK:
            raise InputError(
                f"that is too much to measure at once; send the first {number - 1:,} patterns alone"
            )


def _appraise(pattern: Pattern, origin: str) -> Encoded:
    name, code = (text.replace("\0", "")[:MAX_NAME] for text in (pattern.name or pattern.code, pattern.code))
    return encode(
        appraise(pattern).model_copy(update={"origin": origin}), name=name, code=code, in_library=True
    )
