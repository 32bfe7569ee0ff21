"""A table of hooks: events, then matcher groups where the harness has them, then handlers."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from harness_lint.formats.commands import HookEvent, Primitive, Use, argv_commands, argv_of
from harness_lint.formats.contents import FileContents
from harness_lint.formats.results import Exported, Imported
from harness_lint.formats.section import Section
from harness_lint.manifests.redaction import public_keys, redact_command, redact_name
from harness_lint.manifests.restoring import restore, restore_command
from harness_lint.manifests.sharing import shared_table
from harness_lint.manifests.types import HookManifest, Manifest
from harness_lint.spec.dialects import HookDialect
from harness_lint.spec.events import GUARD_EVENTS, TOOL_EVENTS, EventKind
from harness_lint.spec.schema import COMMENT_KEY, IGNORES_THE_FILE, Schema
from harness_lint.syntax.values import KeyPath, Table, Value, dotted, lookup


class HookEntry(NamedTuple):
    """One item under an event. It is a handler only if the file has the right shape."""

    event: str
    event_index: int
    group_index: int | None
    entry_index: int | None
    """None for a group that holds no handlers."""
    group: Table | None
    entry: Value
    command_key: str = ""
    """The key that holds the entry's command, if it has one."""

    @property
    def is_command(self) -> bool:
        return bool(self.command_key) and self.entry.get("type", "command") == "command"

    @property
    def command(self) -> str:
        return str(self.entry[self.command_key])

    @property
    def matcher(self) -> Value:
        return (self.entry if self.group is None else self.group).get("matcher")

    @property
    def position(self) -> Table:
        return {
            "eventIndex": self.event_index,
            "groupIndex": self.group_index,
            "entryIndex": self.entry_index,
        }

    @property
    def steps(self) -> KeyPath:
        group = () if self.group_index is None else (self.group_index,)
        inner = () if self.group is None else ("hooks",)
        return (self.event, *group, *inner, *(() if self.entry_index is None else (self.entry_index,)))

    @property
    def where(self) -> str:
        return dotted((redact_name(self.event), *self.steps[1:]))

    @property
    def why_skipped(self) -> str:
        kind = self.entry.get("type") if isinstance(self.entry, dict) else None
        if self.entry_index is None:
            return "the group has no handlers"
        if isinstance(kind, str) and kind != "command" and re.fullmatch(r"[a-z_]{1,20}", kind):
            return f"its type is {kind}"
        return "it has no command"


@dataclass(kw_only=True, eq=False, repr=False)
class HookSection(Section):
    """The shape that one harness expects of its table of hooks."""

    events: Mapping[str, EventKind | None]
    """The events that the harness fires for a hook in this file, each with its kind."""
    handlers: Mapping[str, Schema | None]
    """The schema of each type of handler. None for a type that the harness reads but never runs."""
    group: Schema | None
    """The schema of a matcher group, if the harness has groups."""
    groups_are_optional: bool = False
    on_error: str = "skips this hook"
    """What the harness does about a hook of the wrong shape, as words for a message."""
    costly_events: Collection[str] = ()
    """The events at which one such hook, or one wrong value, makes the harness ignore the whole file."""
    events_by_type: Mapping[str, Collection[str]] = field(default_factory=dict)
    """For a type of handler that does not work at every event, those at which it does."""
    needs_https: Collection[str] = ()
    """The events at which the harness refuses a handler's URL if it starts with `http:`."""
    on_lone_group: str | None = None
    """What the harness does about a group with no list around it, if it still runs the hooks."""
    language: str | None = "shell"
    settings: Collection[str] = ()
    """Keys in the table of events that are settings and not events."""
    settings_moved_to: str | None = None
    """The table in which those keys now belong."""
    on_moved_setting: str | None = None
    """What the harness does about one of them here, unless it is a list and so passes for an event."""
    dialect: HookDialect = field(default_factory=HookDialect)
    shares_skipped: bool = False
    """Whether a redacted export keeps the handlers that are not commands."""
    command_keys: Sequence[str] = ("command",)
    """A handler needs one of these keys. The first that it has is its command."""
    more_script_keys: Sequence[str] = ()
    """More keys that may hold a command, such as the one for Windows."""
    folder_key: str = ""
    """The key of the folder in which a handler starts."""
    is_posix: Callable[[Table, str], bool] = lambda handler, key: key == "command"
    """Whether the command under a key is run by a POSIX shell, and not by a Windows one."""

    @property
    def is_flat(self) -> bool:
        """Whether a new handler is written with no group around it."""
        return not self.group or self.groups_are_optional

    @property
    def script_keys(self) -> list[str]:
        return [*self.command_keys, *self.more_script_keys]

    def member(self, matcher: str | None, handler: Table) -> Table:
        """Return a new item for an event's list."""
        matching = {} if matcher is None else {"matcher": matcher}
        if not self.is_flat:
            return matching | {"hooks": [handler]}
        return dict.fromkeys([*self.dialect.fixed, self.command_keys[0]]) | matching | handler

    def is_about_a_tool(self, event: str) -> bool:
        """Whether a matcher at this event is compared with a tool's name."""
        return self.events[event] in TOOL_EVENTS or event in self.dialect.more_tool_events

    def is_guarding(self, event: str) -> bool:
        """Whether a hook at this event runs before a tool, a prompt or a permission, and so can stop it."""
        return self.events.get(event) in GUARD_EVENTS or event in self.dialect.more_guard_events

    def effect_at(self, event: str) -> str:
        """Say what the harness does about a hook of the wrong shape at this event."""
        return IGNORES_THE_FILE if event in self.costly_events else self.on_error

    def locate(self, config: Table, into: FileContents) -> None:
        table = self.table(config)
        for name in table:
            if self.is_event(name):
                into.events.append(HookEvent((*self.keys, name), name, name in self.events))
        for hook_entry in self.hook_entries(table):
            keys = (*self.keys, *hook_entry.steps)
            headings: list[KeyPath] = [(*self.keys, hook_entry.event)]
            if hook_entry.group and "matcher" in hook_entry.group:
                headings.append((*keys[:-2], "matcher"))
            into.primitives.append(Primitive(keys, headings=tuple(headings)))
            if isinstance(hook_entry.entry, dict):
                self._locate_commands(hook_entry, keys, into)

    def warn_of_unknown_events(self, config: Table, into: Imported) -> None:
        for name in self.table(config):
            if self.is_event(name) and name not in self.events:
                into.warn("HOOK_EVENT_UNMAPPED", f"{self.key}.{redact_name(name)}")

    def read(self, config: Table, into: Imported) -> None:
        self.warn_of_unknown_events(config, into)
        for hook_entry in self.hook_entries(self.table(config)):
            if hook_entry.is_command:
                into.manifests.append(self._manifest(hook_entry, into))
            else:
                into.warn("HOOK_ENTRY_SKIPPED", f"{hook_entry.where}: {hook_entry.why_skipped}")

    def write(
        self, config: Table, manifests: Sequence[Manifest], into: Exported
    ) -> tuple[Table, list[Manifest]]:
        table = self.table(config)
        hook_entries = list(self.hook_entries(table))
        owners: dict[tuple[Value, ...], list[HookManifest]] = {
            tuple(hook_entry.position.values()): [] for hook_entry in hook_entries if hook_entry.is_command
        }
        others = []
        for manifest in manifests:
            position = tuple(map(manifest.harness_specific.get, ("eventIndex", "groupIndex", "entryIndex")))
            if isinstance(manifest, HookManifest) and position in owners:
                owners[position].append(manifest)
            else:
                others.append(manifest)

        by_event: dict[str, list[HookEntry]] = {}
        for hook_entry in hook_entries:
            hooks = owners.get(tuple(hook_entry.position.values()))
            for built in (
                [hook_entry] if hooks is None else [self._rebuilt(hook_entry, hook, into) for hook in hooks]
            ):
                by_event.setdefault(built.event, []).append(built)
        filled = {hook_entry.event for hook_entry in hook_entries}
        events = [event for event in (*table, *by_event) if event in by_event or event not in filled]
        return {e: _assembled(by_event[e]) if e in by_event else table[e] for e in events}, others

    def shared(self, config: Table) -> Table:
        table = self.table(config)
        by_event: dict[str, list[HookEntry]] = {}
        for hook_entry in self.hook_entries(table):
            if hook_entry.is_command or (self.shares_skipped and isinstance(hook_entry.entry, dict)):
                by_event.setdefault(hook_entry.event, []).append(hook_entry)
        shared = shared_table({key: table[key] for key in self.settings if key in table})
        for name, event in public_keys(by_event).items():
            shared[name] = [shared_table(each, (), self.script_keys) for each in _assembled(by_event[event])]
        return shared

    def is_event(self, key: str) -> bool:
        return key not in self.settings and not COMMENT_KEY.fullmatch(key)

    def hook_entries(self, table: Table) -> Iterator[HookEntry]:
        for event_index, (event, members) in enumerate(table.items()):
            if not self.is_event(event) or not isinstance(members, list):
                continue
            for index, member in enumerate(members):
                handlers = member.get("hooks") if isinstance(member, dict) else None
                if not self.group or (self.groups_are_optional and handlers is None):
                    yield HookEntry(event, event_index, None, index, None, member, self._command_key(member))
                elif isinstance(handlers, list) and handlers:
                    for entry_index, entry in enumerate(handlers):
                        yield HookEntry(
                            event, event_index, index, entry_index, member, entry, self._command_key(entry)
                        )
                else:
                    yield HookEntry(event, event_index, index, None, None, member)

    def _command_key(self, entry: Value) -> str:
        present = [key for key in self.command_keys if isinstance(lookup(entry, [key]), str)]
        return max(present, key=lambda key: bool(entry[key]), default="")

    def _locate_commands(self, hook_entry: HookEntry, keys: KeyPath, into: FileContents) -> None:
        first = len(into.commands)
        if hook_entry.is_command and isinstance(hook_entry.entry.get("args"), list):
            into.commands += argv_commands(
                argv_of(hook_entry.entry, keys, hook_entry.command_key), is_hook=True
            )
        else:
            for key in self.script_keys:
                into.locate((*keys, key), hook_entry.entry.get(key), Use.SCRIPT)
                if not self.is_posix(hook_entry.entry, key):
                    into.shell_lines.discard((*keys, key))
        if self.folder_key and isinstance(folder := hook_entry.entry.get(self.folder_key), str):
            into.locate((*keys, self.folder_key), folder, Use.PATH)
            into.commands[first:] = [each._replace(folder=folder) for each in into.commands[first:]]

    def _manifest(self, hook_entry: HookEntry, into: Imported) -> HookManifest:
        handler, where = redact_command(hook_entry.command), hook_entry.where
        if handler.shortened_program:
            into.warn("HOOK_COMMAND_PATH", f"{where}: only the program's base name is kept")
        if handler.redacted_words:
            into.warn(
                "HOOK_ARG_REDACTED", f"{where}: the words at {', '.join(map(str, handler.redacted_words))}"
            )
        specific = {
            "configKey": self.key,
            **hook_entry.position,
            "groupKeys": None if hook_entry.group is None else list(public_keys(hook_entry.group)),
            "entryKeys": list(public_keys(hook_entry.entry)),
            "matcher": _public_matcher(hook_entry),
        }
        return HookManifest(
            event=redact_name(hook_entry.event),
            handler=handler.text,
            language=self.language,
            **into.found.provenance(specific),
        )

    def _rebuilt(self, hook_entry: HookEntry, hook: HookManifest, into: Exported) -> HookEntry:
        specific = hook.harness_specific
        entry = _picked(specific.get("entryKeys", []), hook_entry.entry)
        entry[hook_entry.command_key] = restore_command(hook.handler, hook_entry.command)
        group = None if hook_entry.group is None else _picked(specific.get("groupKeys", []), hook_entry.group)

        holder = entry if group is None else group
        matcher = restore(specific.get("matcher"), _public_matcher(hook_entry), hook_entry.matcher)
        if matcher is not None:
            holder["matcher"] = matcher
        elif hook_entry.matcher is not None:
            holder.pop("matcher", None)

        if hook.language != self.language:
            into.warn("NO_HARNESS_PROJECTION", f"`language` of a {hook.kind} has no key here")
        into.cannot_express(hook, "order", "deterministic")
        event = restore(hook.event, redact_name(hook_entry.event), hook_entry.event)
        return hook_entry._replace(event=event, group=group, entry=entry)


def _assembled(hook_entries: list[HookEntry]) -> list[Value]:
    """Build one event's list.

    Neighboring handlers share a group if they came from one and its keys still agree.
    """
    members: list[Value] = []
    for (*_, group), run in groupby(
        hook_entries, lambda hook_entry: (hook_entry.event_index, hook_entry.group_index, hook_entry.group)
    ):
        entries = [hook_entry.entry for hook_entry in run]
        members += entries if group is None else [group | {"hooks": entries}]
    return members


def _picked(names: list[str], source: Table) -> Table:
    keys = public_keys(source)
    return {keys[name]: source[keys[name]] for name in names if name in keys}


def _public_matcher(hook_entry: HookEntry) -> str | None:
    return redact_name(hook_entry.matcher) if isinstance(hook_entry.matcher, str) else None
