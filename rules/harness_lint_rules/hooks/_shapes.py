"""Walk the tables of hooks, and tell what is well formed from what the harness cannot load."""

from collections.abc import Iterator
from typing import NamedTuple

from harness_lint.engine.rule import Load, quoted
from harness_lint.formats.hooks import HookEntry, HookSection
from harness_lint.formats.servers import has_text
from harness_lint.spec.schema import Schema
from harness_lint.syntax.changes import Change, KeyChange, TableChange, ValueChange
from harness_lint.syntax.shell import is_a_whole_line
from harness_lint.syntax.values import KeyPath, Table, Value, lookup
from harness_lint_rules._near_miss import near_miss

_NEVER_RUNS = "never runs this hook"
_HANDLER = '{"type": "command", "command": "..."}'


class Hook(NamedTuple):
    """A handler that loads, under an event that fires."""

    section: HookSection
    hook_entry: HookEntry
    schema: Schema

    @property
    def keys(self) -> KeyPath:
        return (*self.section.keys, *self.hook_entry.steps)

    @property
    def holder(self) -> KeyPath:
        """The keys of the table that holds its matcher."""
        return self.keys[:-2] if self.hook_entry.group else self.keys


class MalformedHook(NamedTuple):
    section: HookSection
    keys: KeyPath
    cause: str
    advice: str
    change: Change | None = None
    is_certain: bool = True
    effect: str | None = None
    """What the harness does, if it does load the hook."""


def hooks_of(load: Load) -> list[Hook]:
    return [each for each in walk(load) if isinstance(each, Hook)]


def walk(load: Load) -> Iterator[Hook | MalformedHook]:
    """What stands under an unknown event is passed over: the event is the finding."""
    for section in load.sections(HookSection):
        events = lookup(load.document.value, section.keys)
        if not isinstance(events, dict):
            if events and not section.names_files(load.document.value):
                advice = f"write {{{quoted(next(iter(section.events)))}: [{_member(section)}]}}"
                yield MalformedHook(
                    section, section.keys, f'"{section.key}" is not a table of events', advice
                )
            continue
        fired = {event: members for event, members in events.items() if event in section.events}
        for event, members in fired.items():
            if members and not isinstance(members, list):
                advice = f"write [{_member(section)}]"
                effect = section.on_lone_group if lookup(members, ["hooks"]) else None
                keys, cause = (*section.keys, event), f'"{event}" holds no list'
                yield MalformedHook(section, keys, cause, advice, is_certain=not effect, effect=effect)
        for hook_entry in section.hook_entries(fired):
            at = (*section.keys, *hook_entry.steps)
            if hook_entry.entry_index is not None:
                yield _handler(section, at, hook_entry)
            elif lookup(hook_entry.entry, ["hooks"]) != []:
                yield _group(section, at, hook_entry.entry)


def _member(section: HookSection) -> str:
    return f'{{"{section.command_keys[0]}": "..."}}' if section.is_flat else f'{{"hooks": [{_HANDLER}]}}'


def _group(section: HookSection, keys: KeyPath, member: Value) -> MalformedHook:
    change: Change | None = None
    cause = 'this entry has no list under "hooks"'
    if isinstance(member, dict) and "hooks" not in member:
        if member.keys() & {"command", "prompt", "url"}:
            cause, change = "this handler has no group around it", TableChange(keys, _grouped(member))
        elif slip := next((key for key in member if near_miss(key, ["hooks"], {})), None):
            change = KeyChange(keys, slip, "hooks")
    return MalformedHook(section, keys, cause, f"write {_member(section)}", change)


def _grouped(handler: Table) -> Table:
    matcher = {key: value for key, value in handler.items() if key == "matcher"}
    return matcher | {"hooks": [{key: value for key, value in handler.items() if key not in matcher}]}


def _handler(section: HookSection, keys: KeyPath, hook_entry: HookEntry) -> Hook | MalformedHook:
    handler = hook_entry.entry
    if not isinstance(handler, dict):
        advice = f"write {_member(section) if section.is_flat else _HANDLER}"
        return MalformedHook(section, keys, "this handler is not a table", advice)
    if "hooks" in handler and "command" not in handler:
        advice = 'take the handlers out of the inner "hooks" list, and put them in its place'
        return MalformedHook(section, keys, "a group stands where a handler belongs", advice)
    kind = handler.get("type", "command")
    if not isinstance(kind, str) or kind not in section.handlers:
        return _of_an_unknown_type(section, (*keys, "type"), kind)
    if not (schema := section.handlers[kind]):
        cause, advice = f'its type is "{kind}"', f"write it as {_HANDLER}"
        return MalformedHook(section, (*keys, "type"), cause, advice, effect=_NEVER_RUNS)
    missing = [key for key in schema.required if not has_text(handler, key)]
    if kind == "command" and not (hook_entry.command_key and hook_entry.command):
        missing = list(dict.fromkeys([*missing, section.command_keys[0]]))
    if missing == ["type"]:
        change = TableChange(keys, {"type": kind} | handler)
        return MalformedHook(section, keys, 'this handler has no "type"', f'add "type": "{kind}"', change)
    if missing:
        cause = f'this handler has no text under "{missing[-1]}"'
        return MalformedHook(section, keys, cause, "add " + ", ".join(f'"{key}": "..."' for key in missing))
    if (
        section.dialect.takes_arguments
        and "args" in handler
        and is_a_whole_line(handler.get(hook_entry.command_key))
    ):
        cause = f'beside "args", "{hook_entry.command_key}" is the name of one program'
        return MalformedHook(
            section,
            (*keys, hook_entry.command_key),
            cause,
            'move its other words to "args"',
            effect=_NEVER_RUNS,
        )
    return Hook(section, hook_entry, schema)


def _of_an_unknown_type(section: HookSection, keys: KeyPath, kind: Value) -> MalformedHook:
    working = [name for name, schema in section.handlers.items() if schema]
    right = (
        near_miss(kind, working, {"shell": "command", "bash": "command"}) if isinstance(kind, str) else None
    )
    advice = f'write "{right}"' if right else f"write one of {', '.join(working)}"
    change = ValueChange(keys, right) if right else None
    return MalformedHook(
        section, keys, "this is no known type of handler", advice, change, is_certain=bool(right)
    )
