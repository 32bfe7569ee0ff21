"""Note in each row of a key table where the real program differs from the vendor's schema."""

import re
from collections.abc import Callable, Mapping, Sequence

from harness_lint.spec.key_table import PLAIN_TYPES
from harness_lint.spec.schema import NUMBER, TEXT, URL
from harness_lint.syntax.values import Table, Value
from key_tables.json_schema import Rows

# The words of a sweep's recording, as tests/real_harnesses/sweep.py writes them.
_EVERYTHING, _ABSENT, _UNKNOWN_KEY = "all", "(absent)", "zebra"
_HARMLESS: Table = {"harmless": True, "also": "null"}
_IN_QUOTES = ("true", "10")
_BREAKS: dict[str, Callable[[Value, Value], bool]] = {
    "whole": lambda value, _: NUMBER.accepts(value) and value % 1 != 0,
    "min": lambda value, limit: NUMBER.accepts(value) and value < limit,
    "above": lambda value, limit: NUMBER.accepts(value) and value <= limit,
    "max": lambda value, limit: NUMBER.accepts(value) and value > limit,
    "minLength": lambda value, limit: TEXT.accepts(value) and len(value) < limit,
    "maxLength": lambda value, limit: TEXT.accepts(value) and len(value) > limit,
    "url": lambda value, _: TEXT.accepts(value) and not URL.accepts(value),
    "minItems": lambda value, limit: isinstance(value, list) and len(value) < limit,
}
"""For each limit in a row, whether a value breaks it."""


def add_verdicts(rows: Rows, loaded: Mapping[str, Sequence[Value] | str]) -> None:
    """`loaded` has, for each path, the values with which the program still loaded the file."""
    for path, row in rows.items():
        values = loaded.get(path, ())
        found = dict(_HARMLESS) if values == _EVERYTHING else _differences(row, values)
        parent, _, name = path.rpartition("/")
        if name in rows.get(parent, {}).get("when", ()):  # its other words belong to the other variants
            found.pop("words", None)
            found = _HARMLESS if _ABSENT in values else found
        if loaded.get(f"{path}/{_UNKNOWN_KEY}") == [] and loaded.get(path, True) and "strict" not in row:
            found["strict"] = True
        if found and row["type"] != "any":
            row["found"] = found


def _differences(row: Table, loaded: Sequence[Value]) -> Table:
    found: Table = {"required": False} if _ABSENT in loaded else {}
    values = [each for each in loaded if each != _ABSENT]
    for limit, breaks in _BREAKS.items():
        if limit in row and any(breaks(value, row[limit]) for value in values):
            found[limit] = None
    if found.keys() & {"min", "above"} and -1 not in values:
        found["min"] = 0
    return found | _in_strings(row, list(filter(TEXT.accepts, values))) | _in_types(row, values)


def _in_strings(row: Table, loaded: list[str]) -> Table:
    words, pattern = row.get("words", []), row.get("pattern", "(?!)")
    if any(text not in words and not re.fullmatch(pattern, text) for text in loaded):
        return {key: None for key in ("words", "pattern") if key in row}
    kept = [word for word in words if word in loaded]
    return {"words": kept} if kept and kept != words else {}


def _in_types(row: Table, loaded: list[Value]) -> Table:
    declared = [PLAIN_TYPES[name] for name in row["type"].split()]
    others = [v for v in loaded if v not in row.get("values", ()) and not any(t.accepts(v) for t in declared)]
    also = [
        name
        for name, value_type in PLAIN_TYPES.items()
        if name != "any" and any(value_type.accepts(value) and value not in _IN_QUOTES for value in others)
    ]
    is_quoted = "string" not in also and any(value in _IN_QUOTES for value in others)
    return ({"also": " ".join(also)} if also else {}) | ({"quoted": True} if is_quoted else {})
