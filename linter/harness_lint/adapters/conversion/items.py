"""The primitives of a harness's files, whole or not, with their values."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from harness_lint.adapters.catalog import Match
from harness_lint.adapters.conversion.outcome import Kind, LostError
from harness_lint.manifests.types import AgentManifest, CommandManifest, InstructionManifest, SkillManifest
from harness_lint.primitives.config_file import ConfigFile
from harness_lint.primitives.entry_file import EntryFile
from harness_lint.primitives.hooks import HookSection, Slot
from harness_lint.primitives.named_section import EntrySection, NamedSection
from harness_lint.primitives.place import Place
from harness_lint.primitives.section import Section
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.values import KeyPath, Value, value_at

_KINDS: dict[type, Kind] = {
    SkillManifest: "skill",
    CommandManifest: "command",
    AgentManifest: "agent",
    InstructionManifest: "instruction",
}


class Item(NamedTuple):
    kind: Kind
    name: str
    match: Match
    section: Section | None = None
    keys: KeyPath = ()
    slot: Slot | None = None

    @property
    def path(self) -> str:
        return self.match.site.path

    @property
    def project(self) -> str:
        return self.match.site.spot.project

    @property
    def document(self) -> Document:
        document = self.match.parse()
        if isinstance(document, Fault):
            raise unreadable(document)
        return document

    @property
    def value(self) -> Value:
        return value_at(self.document.value, self.keys)

    @property
    def line(self) -> int:
        document = self.match.parse()
        at = document.span if isinstance(document, Fault) else document.key_span(self.keys)
        return self.match.site.source.lines.position(at.start).line if self.keys or self.kind == "file" else 1

    @property
    def origin(self) -> tuple[Kind, str, str, KeyPath]:
        """The same for two harnesses that load one primitive, by whichever link."""
        return self.kind, self.project, self.match.site.source.path, self.keys


def unreadable(fault: Fault) -> LostError:
    return LostError(f"the file cannot be read: {fault.cause}")


def name_is_taken(path: str) -> LostError:
    return LostError(f"{path} has that name with other content, and is left alone")


def require_same(twin: Item, written: Item, read: Callable[[Item], object]) -> None:
    """The one that has the name already must say what the new one would."""
    with suppress(LostError):
        if read(twin) == read(written):
            return
    raise name_is_taken(twin.path)


def items_of(match: Match) -> Iterator[Item]:
    place = match.place
    if isinstance(place, EntryFile):
        yield Item(_KINDS[place.entry.kind], match.site.spot.name, match)
    elif isinstance(document := match.parse(), Fault):
        yield Item("file", match.site.spot.name, match)
    elif isinstance(place, ConfigFile):
        for section in place.sections:
            if isinstance(section, HookSection):
                for slot in section.slots(section.table(document.value)):
                    yield Item("hook", slot.event, match, section, (*section.keys, *slot.steps), slot)
            elif isinstance(section, NamedSection):
                for name in section.entries(document.value):
                    yield Item(kind_in(section), name, match, section, (*section.keys, name))


def kind_in(section: Section) -> Kind:
    if isinstance(section, EntrySection):
        return _KINDS[section.entry.kind]
    return "hook" if isinstance(section, HookSection) else "server"


def kind_of(place: Place) -> Kind | None:
    """That of a file which is one primitive."""
    return _KINDS[place.entry.kind] if isinstance(place, EntryFile) else None
