"""Gather the tables of a file, each with the schema that a harness holds it to."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from harness_lint.engine.rule import File, Load
from harness_lint.formats.named_section import EntrySection
from harness_lint.spec.schema import Kind, Schema
from harness_lint.syntax.values import KeyPath, Table, Value, items, value_at
from harness_lint_rules.hooks._shapes import hooks_of
from harness_lint_rules.servers._entries import flaw_in_shape


class Keyed(NamedTuple):
    load: Load
    keys: KeyPath
    table: Table
    schema: Schema
    barred: Collection[str] = ()
    """Keys of the schema that this table cannot take."""


@lru_cache(maxsize=1)  # three rules ask, one after the other
def tables_of(file: File) -> Sequence[Keyed]:
    """Frontmatter, a hook or a server that does not load at all is left out: that is its one finding."""
    outermost = (keyed for load in file.used_loads if load.has_its_keys for keyed in _outermost(load))
    return [inner for keyed in outermost for inner in _with_inner(keyed)]


def _outermost(load: Load) -> Iterator[Keyed]:
    config, pitfalls = load.document.value, load.place.pitfalls
    if schema := pitfalls.variant(config) or pitfalls.schema:
        yield Keyed(load, (), config, schema)
    if not load.place.sections:
        return
    for section in load.sections(EntrySection):
        for keys, entry in section.located_entries(config):
            if isinstance(entry, dict):
                yield Keyed(load, keys, entry, section.schema)
    for server in load.servers:
        if not flaw_in_shape(server):
            yield Keyed(load, server.keys, server.entry, server.section.schema, server.barred)
    hooks = hooks_of(load)
    for keys, group in {hook.holder: hook.section.group for hook in hooks if hook.slot.group}.items():
        if group:
            yield Keyed(load, keys, value_at(config, keys), group)
    yield from (Keyed(load, hook.keys, hook.slot.entry, hook.schema) for hook in hooks)


def _with_inner(keyed: Keyed) -> Iterator[Keyed]:
    yield keyed
    for key, value in keyed.table.items():
        kind = keyed.schema.keys.get(key)
        for keys, table, schema in _tables_in((*keyed.keys, key), value, kind) if kind else ():
            yield from _with_inner(Keyed(keyed.load, keys, table, schema))


def _tables_in(keys: KeyPath, value: Value, kind: Kind) -> Iterator[tuple[KeyPath, Table, Schema]]:
    if kind.schema and isinstance(value, dict):
        yield keys, value, kind.schema
    elif kind.members and kind.accepts(value):
        for step, member in items(value):
            yield from _tables_in((*keys, step), member, kind.members)
