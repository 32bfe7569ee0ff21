"""Pair each value and each inner table of a table with what its schema says about it."""

from collections.abc import Iterator
from typing import NamedTuple

from harness_lint.spec.schema import IGNORES_IT, Schema, ValueType
from harness_lint.syntax.values import KeyPath, Table, Value, items


class TypedValue(NamedTuple):
    steps: KeyPath
    """The keys that lead to the value from its table."""
    value: Value
    value_type: ValueType
    """Of several alternatives, the one that the value is meant to have."""


def typed_values(table: Table, schema: Schema) -> Iterator[TypedValue]:
    """Yield the value of each known key, and its members. An inner table's own keys are left out."""
    missing = missing_keys(table, schema)
    for key, value in table.items():
        if key in schema.keys and key not in missing and (value is not None or schema.refuses_null):
            yield from _with_members((key,), value, schema.keys[key])


def tables_within(keys: KeyPath, table: Table, schema: Schema) -> Iterator[tuple[KeyPath, Table, Schema]]:
    """Yield the table, and each table in it that has a schema.

    A mistake in an inner table costs what one in the outer table does, unless its schema says otherwise.
    """
    yield keys, table, schema
    if not any(isinstance(value, dict | list) for value in table.values()):
        return
    for steps, value, value_type in typed_values(table, schema):
        if (inner := value_type.schema) and isinstance(value, dict):
            if not (inner.on_error or inner.on_wrong_value):
                inner = inner._replace(on_error=schema.on_error, on_wrong_value=schema.on_wrong_value)
            yield from tables_within((*keys, *steps), value, inner)


def missing_keys(table: Table, schema: Schema) -> list[str]:
    needed = (*schema.expected, *schema.required)
    if schema.needs_text:
        return [key for key in needed if table.get(key) in (None, "")]
    return [key for key in needed if key not in table]


def effect_of(typed: TypedValue, schema: Schema) -> str:
    """Say what the harness does if this value is wrong."""
    milder = schema.on_wrong_value if not (schema.on_error and typed.steps[0] in schema.required) else None
    return typed.value_type.effect or milder or schema.on_error or IGNORES_IT


def _with_members(steps: KeyPath, value: Value, value_type: ValueType) -> Iterator[TypedValue]:
    meant = value_type.for_value(value)
    yield TypedValue(steps, value, meant)
    for step, each in items(value) if (meant.members or meant.named_members) and meant.accepts(value) else ():
        if member := meant.member(step):
            yield from _with_members((*steps, step), each, member)
