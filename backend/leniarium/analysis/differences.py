"""How two rules differ, and how the settings of several runs do."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from leniarium.lenia.rule import Rule


def rule_changes(before: Rule, after: Rule) -> list[tuple[str, str, str]]:
    """(field, before, after), in words. A kernel that only one of them has shows as "none" in the other."""
    numbered = max(len(before.kernels), len(after.kernels)) > 1
    old, new = _fields(before, numbered), _fields(after, numbered)
    return [
        (field, _words(old.get(field)), _words(new.get(field)))
        for field in new | old
        if old.get(field) != new.get(field)
    ]


def setting_differences(settings: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    """By dotted key, the value in each, wherever they are not all the same."""
    flat = [dict(_flatten(one)) for one in settings]
    rows = {key: [one.get(key) for one in flat] for key in sorted({key for one in flat for key in one})}
    return {key: values for key, values in rows.items() if any(value != values[0] for value in values)}


def _fields(rule: Rule, numbered: bool) -> dict[str, Any]:
    fields = rule.model_dump(exclude={"kernels"})
    for number, kernel in enumerate(rule.kernels, 1):
        prefix = f"kernel {number} " if numbered else ""
        fields |= {prefix + name: value for name, value in kernel.model_dump().items()}
    return fields


def _words(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_words, value))
    if isinstance(value, float):
        return f"{value:.5g}"
    return "none" if value is None else str(value)


def _flatten(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, Mapping):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
