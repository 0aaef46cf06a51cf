"""The pattern formats of Lenia's community, as Bert Chan's programs read and write them."""

from leniarium.lenia.formats.params import parse_rule
from leniarium.lenia.formats.reading import ORBIUM, MissingRuleError, parse_patterns, read_patterns
from leniarium.lenia.formats.writing import format_clipboard, format_patterns, stream_patterns, write_patterns

__all__ = [
    "ORBIUM",
    "MissingRuleError",
    "format_clipboard",
    "format_patterns",
    "parse_patterns",
    "parse_rule",
    "read_patterns",
    "stream_patterns",
    "write_patterns",
]
