"""Keeping a background loop going while the database is away."""

import logging
from types import TracebackType

from sqlalchemy.exc import SQLAlchemyError

log = logging.getLogger(__name__)


class Outages:
    """A context that swallows database errors, and logs only the first of each spell."""

    def __init__(self) -> None:
        self._failing = False

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> bool:
        failing = isinstance(error, SQLAlchemyError)
        if error and failing and not self._failing:
            log.warning("Could not use the database, and will keep trying: %s", error.__cause__ or error)
        self._failing = failing
        return failing
