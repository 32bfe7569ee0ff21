"""Check the values in our own TOML files. pydantic is too slow to import on every commit."""

from collections.abc import Mapping
from typing import get_args

from harness_lint.errors import RunError
from harness_lint.project.config import JsonStyle, ScopeName
from harness_lint.project.severity import Severity
from harness_lint.secrets.masking import mask
from harness_lint.spec.checking import missing_keys, tables_within, typed_values
from harness_lint.spec.schema import TEXT, TEXTS, Schema, ValueType, each, one_of, table_of, table_with
from harness_lint.syntax.values import Table, dotted


def _only(*words: str) -> ValueType:
    """`one_of` lets an unknown word pass, since a harness may learn it. Our own config must refuse it."""
    return one_of(*words)._replace(accepts=lambda value: value in words)


_SEVERITY = _only(*(severity.value for severity in Severity))
_LISTS = table_of(TEXTS, "lists")
SYNC_KEYS = {"from": TEXT, **each(TEXTS, "to exclude")}
CONFIG_KEYS = {
    **each(TEXTS, "select ignore exclude harnesses extra-events plugins"),
    "per-file-ignores": _LISTS,
    "severity": table_of(_SEVERITY, "severities"),
    "scope": _only(*get_args(ScopeName)),
    "json-style": _only(*get_args(JsonStyle)),
    "fail-on": _SEVERITY,
    "sync": table_with(Schema(SYNC_KEYS, required=["from", "to"], needs_text=False)),
}
COMPANY_KEYS = {**each(TEXTS, "rules servers"), "deny": _LISTS}


def require_right_values(outermost: Table, types: Mapping[str, ValueType], file_name: str) -> None:
    for keys, table, schema in tables_within((), outermost, Schema(types)):
        faults = [
            *(
                (steps, f"should be {value_type.what}")
                for steps, value, value_type in typed_values(table, schema)
                if not value_type.accepts(value)
            ),
            *(((key,), "is missing") for key in missing_keys(table, schema)),
        ]
        if faults:
            steps, cause = faults[0]
            raise RunError(f"{file_name}: `{mask(dotted((*keys, *steps)))}` {cause}")
