"""How Leniarium compiles its inner loops."""

import hashlib
import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "fastmath": {"contract", "reassoc", "nsz", "arcp"},
}
_INNER: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_BUILT_IN = (
    "lenia/compilation",
    "lenia/engines/cpu/*",
    "lenia/kernels",
    "lenia/resampling",
    "observe/*",
    "search/gate",
    "search/variation/drift",
)
"""Files whose code is compiled into callers in other files."""


@cache
def _digest() -> str:
    package = Path(__file__).parent.parent
    sources = [path for pattern in _BUILT_IN for path in sorted(package.glob(f"{pattern}.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


class _Notice(event.Listener):
    """Says once that the wait is for the compiler. Code that comes from the cache starts no event."""

    said = False

    def on_start(self, started: Any) -> None:
        if not self.said and started.data["dispatcher"].py_func.__module__.startswith("leniarium."):
            self.said = True
            logging.getLogger("leniarium").warning(
                "Compiling Leniarium's engine for this machine. It takes up to half a minute, this once."
            )

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Notice())  # type: ignore[no-untyped-call]


def _cached(function: F, *, nogil: bool) -> F:
    """numba's cache watches only the function's own file, so a digest of `_BUILT_IN` goes into its name."""
    function.__qualname__ += f"_{_digest()}"
    return cast(F, numba.njit(cache=True, nogil=nogil, **_OPTIONS)(function))


def compiled(function: F) -> F:
    """Compile on first use, and keep the machine code on disk. It runs without the GIL."""
    return _cached(function, nogil=True)


def brief(function: F) -> F:
    """Like `compiled`, for work of a few microseconds: winning the GIL back would take longer than that."""
    return _cached(function, nogil=False)


def inner(function: F) -> F:
    """A part of a compiled function. It counts no references, so it must not make or return an array."""
    return cast(F, numba.njit(**_INNER, **_OPTIONS)(function))


def either(function: F) -> F:
    """Plain Python when Python calls it, and a part of any compiled function that does."""
    return register_jitable(**_OPTIONS)(function)


def inlined(function: F) -> F:
    """A part that is written into its callers. It may return arrays."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))
