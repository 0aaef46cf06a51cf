"""The starter collection: animals that Leniarium found. No search reads it."""

from functools import cache
from importlib.resources import files

from leniarium.lenia.formats import parse_patterns
from leniarium.lenia.pattern import Pattern


@cache
def starter_patterns() -> list[Pattern]:
    return parse_patterns(files("leniarium.search").joinpath("starters.json").read_bytes())
