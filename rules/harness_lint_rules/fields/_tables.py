"""Collect the tables of a file, each with the schema that a harness checks it against."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from harness_lint.engine.rule import File, Load
from harness_lint.formats.named_section import EntrySection
from harness_lint.spec.schema import Schema, ValueType
from harness_lint.syntax.values import KeyPath, Table, Value, items, value_at
from harness_lint_rules.servers._entries import fault_in_shape


class CheckedTable(NamedTuple):
    load: Load
    keys: KeyPath
    table: Table
    schema: Schema
    incompatible_keys: Collection[str] = ()
    """Keys of the schema that this table cannot take."""


@lru_cache(maxsize=1)  # three rules ask, one after the other
def tables_of(file: File) -> Sequence[CheckedTable]:
    """Return the tables to check.

    Frontmatter, a hook or an MCP server that does not load at all is left out, since it has its own finding.
    """
    outermost = (checked for load in file.used_loads if load.has_its_keys for checked in _outermost(load))
    return [inner for checked in outermost for inner in _with_inner(checked)]


def _outermost(load: Load) -> Iterator[CheckedTable]:
    config, quirks = load.document.value, load.format.quirks
    if schema := quirks.variant(config) or quirks.schema:
        yield CheckedTable(load, (), config, schema)
    if not load.format.sections:
        return
    for section in load.sections(EntrySection):
        for keys, entry in section.located_entries(config):
            if isinstance(entry, dict):
                yield CheckedTable(load, keys, entry, section.schema)
    for server in load.servers:
        if not fault_in_shape(server):
            yield CheckedTable(
                load, server.keys, server.entry, server.section.schema, server.incompatible_keys
            )
    hooks = load.hooks
    for keys, group in {hook.holder: hook.section.group for hook in hooks if hook.hook_entry.group}.items():
        if group:
            yield CheckedTable(load, keys, value_at(config, keys), group)
    yield from (CheckedTable(load, hook.keys, hook.entry, hook.schema) for hook in hooks)


def _with_inner(checked: CheckedTable) -> Iterator[CheckedTable]:
    yield checked
    for key, value in checked.table.items():
        value_type = checked.schema.keys.get(key)
        for keys, table, schema in _tables_in((*checked.keys, key), value, value_type) if value_type else ():
            yield from _with_inner(CheckedTable(checked.load, keys, table, schema))


def _tables_in(keys: KeyPath, value: Value, value_type: ValueType) -> Iterator[tuple[KeyPath, Table, Schema]]:
    if value_type.schema and isinstance(value, dict):
        yield keys, value, value_type.schema
    elif value_type.members and value_type.accepts(value):
        for step, member in items(value):
            yield from _tables_in((*keys, step), member, value_type.members)
