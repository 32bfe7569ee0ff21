"""A table of hooks: events, then matcher groups where the harness has them, then handlers."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import ClassVar, NamedTuple

from harness_lint.formats.commands import HookEvent, Primitive, Use, argv_commands, argv_of
from harness_lint.formats.results import Exported, Imported
from harness_lint.formats.section import Section
from harness_lint.manifests.redaction import public_keys, redact_command, redact_name
from harness_lint.manifests.restoring import restore, restore_command
from harness_lint.manifests.sharing import shared_table
from harness_lint.manifests.types import HookManifest, Manifest
from harness_lint.spec.dialects import HookSpelling
from harness_lint.spec.schema import NOTE, Schema
from harness_lint.syntax.values import KeyPath, Table, Value, dotted, lookup


class Slot(NamedTuple):
    """One item under an event. It is a handler only if the file has the right shape."""

    event: str
    event_index: int
    group_index: int | None
    entry_index: int | None
    """None for a group that holds no handlers."""
    group: Table | None
    entry: Value
    command_key: str = ""
    """That of the entry's command, if it has one."""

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
    events: Collection[str]
    handlers: Mapping[str, Schema | None]
    """The keys of each type of handler. None for a type that it reads and never runs."""
    group: Schema | None
    """The keys of a matcher group, where it has groups."""
    groups_are_optional: bool = False
    refusal: str = "skips this hook"
    """What it does about a hook of the wrong shape."""
    lone_group: str | None = None
    """What it does about a group with no list around it, if it still runs the hooks."""
    language: str | None = "shell"
    settings: Collection[str] = ()
    """Keys that stand beside the events and are none."""
    settings_moved_to: str | None = None
    """The table in which those keys now belong."""
    spelling: HookSpelling = field(default_factory=HookSpelling)
    shares_skipped: bool = False
    """Whether a redacted export keeps the handlers that are no commands."""
    command_keys: Sequence[str] = ("command",)
    """A handler needs one of these, and is known by the first that it has."""
    more_script_keys: Sequence[str] = ()
    """Those that may stand beside it, with the command for another system."""
    folder_key: str = ""
    """That of the folder in which a handler starts."""
    is_posix: Callable[[Table, str], bool] = lambda handler, key: key == "command"
    """Whether a POSIX shell, and not one of Windows, runs the script under this key."""

    runs_scripts: ClassVar[bool] = True

    @property
    def is_flat(self) -> bool:
        """Whether a new handler is written with no group around it."""
        return not self.group or self.groups_are_optional

    @property
    def script_keys(self) -> list[str]:
        return [*self.command_keys, *self.more_script_keys]

    def locate(self, config: Table, into: Imported) -> None:
        table = self.table(config)
        for name in table:
            if self.is_event(name):
                into.events.append(HookEvent((*self.keys, name), name))
                if name not in self.events:
                    into.warn("HOOK_EVENT_UNMAPPED", f"{self.key}.{redact_name(name)}")
        for slot in self.slots(table):
            keys = (*self.keys, *slot.steps)
            headings: list[KeyPath] = [(*self.keys, slot.event)]
            if slot.group and "matcher" in slot.group:
                headings.append((*keys[:-2], "matcher"))
            into.primitives.append(Primitive(keys, headings=tuple(headings)))
            if isinstance(slot.entry, dict):
                self._locate_commands(slot, keys, into)

    def read(self, config: Table, into: Imported) -> None:
        for slot in self.slots(self.table(config)):
            if slot.is_command:
                into.manifests.append(self._manifest(slot, into))
            else:
                into.warn("HOOK_ENTRY_SKIPPED", f"{slot.where}: {slot.why_skipped}")

    def write(
        self, config: Table, manifests: Sequence[Manifest], into: Exported
    ) -> tuple[Table, list[Manifest]]:
        table = self.table(config)
        slots = list(self.slots(table))
        owners: dict[tuple[Value, ...], list[HookManifest]] = {
            tuple(slot.position.values()): [] for slot in slots if slot.is_command
        }
        others = []
        for manifest in manifests:
            position = tuple(map(manifest.harness_specific.get, ("eventIndex", "groupIndex", "entryIndex")))
            if isinstance(manifest, HookManifest) and position in owners:
                owners[position].append(manifest)
            else:
                others.append(manifest)

        by_event: dict[str, list[Slot]] = {}
        for slot in slots:
            hooks = owners.get(tuple(slot.position.values()))
            for built in [slot] if hooks is None else [self._rebuilt(slot, hook, into) for hook in hooks]:
                by_event.setdefault(built.event, []).append(built)
        filled = {slot.event for slot in slots}
        events = [event for event in (*table, *by_event) if event in by_event or event not in filled]
        return {e: _assembled(by_event[e]) if e in by_event else table[e] for e in events}, others

    def shared(self, config: Table) -> Table:
        table = self.table(config)
        by_event: dict[str, list[Slot]] = {}
        for slot in self.slots(table):
            if slot.is_command or (self.shares_skipped and isinstance(slot.entry, dict)):
                by_event.setdefault(slot.event, []).append(slot)
        shared = shared_table({key: table[key] for key in self.settings if key in table})
        for name, event in public_keys(by_event).items():
            shared[name] = [shared_table(each, (), self.script_keys) for each in _assembled(by_event[event])]
        return shared

    def is_event(self, key: str) -> bool:
        return key not in self.settings and not NOTE.fullmatch(key)

    def slots(self, table: Table) -> Iterator[Slot]:
        for event_index, (event, members) in enumerate(table.items()):
            if not self.is_event(event) or not isinstance(members, list):
                continue
            for index, member in enumerate(members):
                handlers = member.get("hooks") if isinstance(member, dict) else None
                if not self.group or (self.groups_are_optional and handlers is None):
                    yield Slot(event, event_index, None, index, None, member, self._command_key(member))
                elif isinstance(handlers, list) and handlers:
                    for entry_index, entry in enumerate(handlers):
                        yield Slot(
                            event, event_index, index, entry_index, member, entry, self._command_key(entry)
                        )
                else:
                    yield Slot(event, event_index, index, None, None, member)

    def _command_key(self, entry: Value) -> str:
        present = [key for key in self.command_keys if isinstance(lookup(entry, [key]), str)]
        return max(present, key=lambda key: bool(entry[key]), default="")

    def _locate_commands(self, slot: Slot, keys: KeyPath, into: Imported) -> None:
        first = len(into.commands)
        if slot.is_command and isinstance(slot.entry.get("args"), list):
            into.commands += argv_commands(argv_of(slot.entry, keys, slot.command_key), is_hook=True)
        else:
            for key in self.script_keys:
                into.locate((*keys, key), slot.entry.get(key), Use.SCRIPT)
                if not self.is_posix(slot.entry, key):
                    into.shell_lines.discard((*keys, key))
        if self.folder_key and isinstance(folder := slot.entry.get(self.folder_key), str):
            into.locate((*keys, self.folder_key), folder, Use.PATH)
            into.commands[first:] = [each._replace(folder=folder) for each in into.commands[first:]]

    def _manifest(self, slot: Slot, into: Imported) -> HookManifest:
        handler, where = redact_command(slot.command), slot.where
        if handler.shortened_program:
            into.warn("HOOK_COMMAND_PATH", f"{where}: only the program's base name is kept")
        if handler.redacted_words:
            into.warn(
                "HOOK_ARG_REDACTED", f"{where}: the words at {', '.join(map(str, handler.redacted_words))}"
            )
        specific = {
            "configKey": self.key,
            **slot.position,
            "groupKeys": None if slot.group is None else list(public_keys(slot.group)),
            "entryKeys": list(public_keys(slot.entry)),
            "matcher": _public_matcher(slot),
        }
        return HookManifest(
            event=redact_name(slot.event),
            handler=handler.text,
            language=self.language,
            **into.site.provenance(specific),
        )

    def _rebuilt(self, slot: Slot, hook: HookManifest, into: Exported) -> Slot:
        specific = hook.harness_specific
        entry = _picked(specific.get("entryKeys", []), slot.entry)
        entry[slot.command_key] = restore_command(hook.handler, slot.command)
        group = None if slot.group is None else _picked(specific.get("groupKeys", []), slot.group)

        holder = entry if group is None else group
        matcher = restore(specific.get("matcher"), _public_matcher(slot), slot.matcher)
        if matcher is not None:
            holder["matcher"] = matcher
        elif slot.matcher is not None:
            holder.pop("matcher", None)

        if hook.language != self.language:
            into.warn("NO_HARNESS_PROJECTION", f"`language` of a {hook.kind} has no key here")
        into.cannot_express(hook, "order", "deterministic")
        event = restore(hook.event, redact_name(slot.event), slot.event)
        return slot._replace(event=event, group=group, entry=entry)


def _assembled(slots: list[Slot]) -> list[Value]:
    """One event's list. Neighbours share a group if they came from one and still agree on it."""
    members: list[Value] = []
    for (*_, group), run in groupby(slots, lambda slot: (slot.event_index, slot.group_index, slot.group)):
        entries = [slot.entry for slot in run]
        members += entries if group is None else [group | {"hooks": entries}]
    return members


def _picked(names: list[str], source: Table) -> Table:
    keys = public_keys(source)
    return {keys[name]: source[keys[name]] for name in names if name in keys}


def _public_matcher(slot: Slot) -> str | None:
    return redact_name(slot.matcher) if isinstance(slot.matcher, str) else None
