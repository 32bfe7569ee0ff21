"""Collect the tables of a file, each with the schema that a harness checks it against."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from harness_lint.engine.rule import File, Load
from harness_lint.formats.named_section import EntrySection
from harness_lint.harnesses.agent_skills import ANY_HARNESS
from harness_lint.harnesses.harness import Harness
from harness_lint.harnesses.shared import STANDARD_SKILL_SCHEMA, STANDARD_SKILLS
from harness_lint.spec.checking import tables_within
from harness_lint.spec.schema import Schema
from harness_lint.syntax.values import KeyPath, Table, value_at
from harness_lint_rules._loss import loss
from harness_lint_rules.servers._entries import fault_in_shape


class CheckedTable(NamedTuple):
    load: Load
    keys: KeyPath
    table: Table
    schema: Schema
    incompatible_keys: Collection[str] = ()
    """Keys of the schema that this table cannot take."""
    outer_keys: KeyPath = ()
    """For an inner table, the keys that lead to it from the config, the MCP server or the hook."""

    @property
    def harness(self) -> Harness | None:
        """The harness that is affected, or None if all are."""
        return None if self.schema is STANDARD_SKILL_SCHEMA else self.load.harness

    def loss(self, effect: str) -> str:
        return loss(self.load, effect) if self.harness else f"{ANY_HARNESS.title} {effect}"


@lru_cache(maxsize=1)  # three rules ask, one after the other
def tables_of(file: File) -> Sequence[CheckedTable]:
    """Return the tables to check.

    Frontmatter, a hook or an MCP server that does not load at all is left out, since it has its own finding.
    """
    outermost = (checked for load in file.used_loads if load.has_its_keys for checked in _outermost(load))
    return [
        CheckedTable(checked.load, keys, table, schema, outer_keys=keys[len(checked.keys) :])
        if keys != checked.keys
        else checked
        for checked in outermost
        for keys, table, schema in tables_within(checked.keys, checked.table, checked.schema)
    ]


def standard_skill(file: File) -> CheckedTable | None:
    """Return the frontmatter of a skill under `.agents/`, with the schema that holds for every harness."""
    load = next((load for load in file.loads if STANDARD_SKILLS.match(load.path)), None)
    if load and all(each.has_its_keys for each in file.used_loads or [load]):
        return CheckedTable(load, (), load.document.value, STANDARD_SKILL_SCHEMA)
    return None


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
            entry = server.section.as_used(server.entry)
            yield CheckedTable(load, server.keys, entry, server.schema, server.incompatible_keys)
    hooks = load.hooks
    for keys, group in {hook.holder: hook.section.group for hook in hooks if hook.hook_entry.group}.items():
        if group:
            yield CheckedTable(load, keys, value_at(config, keys), group)
    yield from (CheckedTable(load, hook.keys, hook.entry, hook.schema) for hook in hooks)
