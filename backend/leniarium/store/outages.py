"""Keeping a background loop going through errors, such as a database that is away."""

import logging
from types import TracebackType

from sqlalchemy.exc import SQLAlchemyError

log = logging.getLogger(__name__)


class Outages:
    """A context that swallows errors, and logs only the first of each spell of one kind."""

    def __init__(self) -> None:
        self._failing: type | None = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> bool:
        before, self._failing = self._failing, SQLAlchemyError if isinstance(error, SQLAlchemyError) else kind
        if not isinstance(error, Exception):
            return False
        if self._failing is not before:
            if isinstance(error, SQLAlchemyError):
                log.warning("Could not use the database, and will keep trying: %s", error.__cause__ or error)
            else:
                log.error("Background work failed, and will be tried again.", exc_info=error)
        return True
