"""CSV in which users' text stays text."""

import re


def inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and re.match(r"[\t\r\n]|\s*[=+\-@]", value) else value
