"""Why a slice failed, in words for a person."""

import errno
import sqlite3
import sys

from sqlalchemy.exc import DBAPIError

from leniarium.errors import InputError
from leniarium.search.descriptors import DivergedError
from leniarium.store.commits import DiskFullError
from leniarium.store.database import sqlite_code

POSTGRESQL_DISK_FULL = "53100"


def lasting_cause(error: Exception) -> str | None:
    """The cause, if trying again at once would only fail again."""
    if isinstance(error, MemoryError) or _is_from_torch(error, "OutOfMemoryError"):
        return "The worker ran out of memory. Free some and resume, or use a smaller world or population."
    if isinstance(error, DivergedError | FloatingPointError):
        return f"The numbers stopped being finite (NaN): {error}"
    if _is_disk_full(error):
        return f"The disk is full or cannot be written ({_core(error)}). Make room, then resume the run."
    if isinstance(error, InputError):
        return str(error)
    return None


def spoils_device(error: Exception) -> bool:
    """After some of CUDA's errors, every later call in the same process fails too."""
    return _is_from_torch(error, "AcceleratorError")


def describe(error: Exception) -> str:
    core = _core(error)
    return f"{type(core).__name__}: {core}".replace("\0", "")[:1000]


def _is_from_torch(error: Exception, name: str) -> bool:
    """Some searches never load PyTorch."""
    return isinstance(error, getattr(sys.modules.get("torch"), name, ()))


def _core(error: Exception) -> BaseException:
    """Without the SQL and its values."""
    return error.orig or error if isinstance(error, DBAPIError) else error


def _is_disk_full(error: Exception) -> bool:
    if isinstance(error, DBAPIError):
        on_sqlite = sqlite_code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
        return on_sqlite or getattr(error.orig, "sqlstate", None) == POSTGRESQL_DISK_FULL
    return isinstance(error, DiskFullError) or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
