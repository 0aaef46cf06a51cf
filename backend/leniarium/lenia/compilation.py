"""How Leniarium compiles its inner loops."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"contract", "reassoc", "nsz", "arcp"}}


@cache
def _digest() -> str:
    here = Path(__file__).parent
    sources = [Path(__file__), here / "kernels.py", *sorted(here.glob("engines/cpu/*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


def compiled(function: F) -> F:
    """Compile on first use, without the GIL, and keep the machine code on disk.

    numba's cache watches only the function's own file. The engine's files are built into their callers, so
    their digest goes into the name under which the code is kept.
    """
    function.__qualname__ += f"_{_digest()}"
    return cast(F, numba.njit(cache=True, **_OPTIONS)(function))


def inner(function: F) -> F:
    """A part of a compiled function. It allocates nothing, and so counts no references."""
    return cast(
        F, numba.njit(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    )
