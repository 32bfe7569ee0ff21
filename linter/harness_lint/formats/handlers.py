"""Tell a hook's handler that the harness runs from one that it cannot load."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from harness_lint.formats.hooks import HookEntry, HookSection
from harness_lint.formats.servers import has_text
from harness_lint.spec.schema import Schema
from harness_lint.syntax.shell import is_a_whole_line
from harness_lint.syntax.values import KeyPath, Table


class Hook(NamedTuple):
    """A well-formed handler, under an event that the harness fires."""

    section: HookSection
    hook_entry: HookEntry
    schema: Schema

    @property
    def event(self) -> str:
        return self.hook_entry.event

    @property
    def entry(self) -> Table:
        """The handler as it is written."""
        handler: Table = self.hook_entry.entry
        return handler

    @property
    def keys(self) -> KeyPath:
        return (*self.section.keys, *self.hook_entry.steps)

    @property
    def holder(self) -> KeyPath:
        """The keys of the table that holds the hook's matcher."""
        return self.keys[:-2] if self.hook_entry.group else self.keys


class Defect(Enum):
    NO_HANDLERS = auto()
    NOT_A_TABLE = auto()
    NESTED_GROUP = auto()
    UNKNOWN_TYPE = auto()
    IGNORED_TYPE = auto()
    """The harness reads a handler of this type, and never runs it."""
    MISSING_KEYS = auto()
    LINE_BESIDE_ARGS = auto()
    """With `args`, the command must be the name of a program, but it is a whole command line."""


def working_hooks(section: HookSection, config: Table) -> Iterator[Hook]:
    for hook_entry in entries_that_fire(section, config):
        if not defect_of(section, hook_entry) and (schema := _schema_of(section, hook_entry)):
            yield Hook(section, hook_entry, schema)


def entries_that_fire(section: HookSection, config: Table) -> Iterator[HookEntry]:
    events = section.table(config)
    yield from section.hook_entries({event: events[event] for event in events if event in section.events})


def defect_of(section: HookSection, hook_entry: HookEntry) -> Defect | None:
    handler = hook_entry.entry
    if hook_entry.entry_index is None:
        return Defect.NO_HANDLERS
    if not isinstance(handler, dict):
        return Defect.NOT_A_TABLE
    if "hooks" in handler and "command" not in handler:
        return Defect.NESTED_GROUP
    kind = handler.get("type", "command")
    if not (isinstance(kind, str) and kind in section.handlers):
        return Defect.UNKNOWN_TYPE
    if not section.handlers[kind]:
        return Defect.IGNORED_TYPE
    if missing_keys(section, hook_entry):
        return Defect.MISSING_KEYS
    has_args = section.dialect.takes_arguments and "args" in handler
    return (
        Defect.LINE_BESIDE_ARGS if has_args and is_a_whole_line(handler.get(hook_entry.command_key)) else None
    )


def missing_keys(section: HookSection, hook_entry: HookEntry) -> list[str]:
    """Return the keys that a handler of a known type needs and has no text under."""
    handler, schema = hook_entry.entry, _schema_of(section, hook_entry)
    missing = [key for key in (schema.required if schema else ()) if not has_text(handler, key)]
    if handler.get("type", "command") == "command" and not (hook_entry.command_key and hook_entry.command):
        missing.append(section.command_keys[0])
    return list(dict.fromkeys(missing))


def _schema_of(section: HookSection, hook_entry: HookEntry) -> Schema | None:
    return section.handlers[hook_entry.entry.get("type", "command")]
