"""Discover life in Lenia, the continuous cellular automaton."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from leniarium.lenia.formats import read_patterns as read_patterns
    from leniarium.lenia.formats import write_patterns as write_patterns
    from leniarium.lenia.pattern import Pattern as Pattern
    from leniarium.lenia.rule import Kernel as Kernel
    from leniarium.lenia.rule import Rule as Rule
    from leniarium.lenia.simulation import simulate as simulate
    from leniarium.search.exploration import explore as explore
    from leniarium.search.own import Own as Own

__version__ = "0.1.0"

# Loaded on first use, so that the command line starts without NumPy, numba or PyTorch.
_MODULES = {
    "Kernel": "lenia.rule",
    "Own": "search.own",
    "Pattern": "lenia.pattern",
    "Rule": "lenia.rule",
    "explore": "search.exploration",
    "read_patterns": "lenia.formats",
    "simulate": "lenia.simulation",
    "write_patterns": "lenia.formats",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'leniarium' has no attribute {name!r}")
    return getattr(import_module(f"leniarium.{_MODULES[name]}"), name)
