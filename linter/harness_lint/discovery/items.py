"""The primitives of a harness's files, whole or not, with their values."""

import posixpath
from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from harness_lint.discovery.catalog import Match
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.entry_format import Entry
from harness_lint.formats.file_format import Place
from harness_lint.formats.hooks import HookSection, Slot
from harness_lint.formats.named_section import EntrySection, NamedSection
from harness_lint.formats.section import Section
from harness_lint.manifests.types import AgentManifest, CommandManifest, InstructionManifest, SkillManifest
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source
from harness_lint.syntax.values import KeyPath, Table, Value, lookup, value_at

Kind: TypeAlias = Literal["instruction", "skill", "command", "agent", "hook", "server", "file"]
"""A `file` is a config file that cannot be read, so that its primitives are not known."""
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
    is_malformed: bool = False
    """Whether it stands for a whole section or event that is of the wrong type."""

    @property
    def path(self) -> str:
        return self.match.site.path

    @property
    def project(self) -> str:
        return self.match.site.spot.project

    @property
    def document(self) -> Document:
        document = self.match.parse()
        assert isinstance(document, Document), "ask first whether the file parses"
        return document

    @property
    def entry(self) -> Entry:
        """Of a skill, a command, an agent or an instruction."""
        holder = self.section or self.match.place
        assert isinstance(holder, EntryFile | EntrySection)
        return holder.entry

    @property
    def supporting(self) -> dict[str, Source]:
        """A skill's other files, by the path from its folder."""
        folder = posixpath.dirname(self.path) + "/"
        sources = self.match.place.supporting_files(self.match.site)
        return {path.removeprefix(folder): source for path, source in sources.items()}

    @property
    def value(self) -> Value:
        return value_at(self.document.value, self.keys)

    @property
    def line(self) -> int:
        document = self.match.parse()
        at = document.span if isinstance(document, Fault) else document.key_span(self.keys)
        return self.match.site.source.line_at(at.start) if self.keys or self.kind == "file" else 1

    @property
    def origin(self) -> tuple[Kind, str, str, KeyPath]:
        """The same for two harnesses that load one primitive, by whichever link."""
        return self.kind, self.project, self.match.site.source.path, self.keys


def items_of(match: Match) -> Iterator[Item]:
    place = match.place
    if isinstance(place, EntryFile):
        yield Item(_KINDS[place.entry.kind], match.site.spot.name, match)
    elif isinstance(document := match.parse(), Fault):
        yield Item("file", match.site.spot.name, match)
    elif isinstance(place, ConfigFile):
        for section in place.sections:
            yield from _items_in(section, document.value, match)


def _items_in(section: Section, config: Table, match: Match) -> Iterator[Item]:
    item, table = partial(Item, kind_in(section), match=match, section=section), section.table(config)
    if not table and lookup(config, section.keys):
        yield item(section.key, keys=section.keys, is_malformed=True)
    elif isinstance(section, NamedSection):
        yield from (item(name, keys=(*section.keys, name)) for name in section.entries(config))
    elif isinstance(section, HookSection):
        yield from (
            item(slot.event, keys=(*section.keys, *slot.steps), slot=slot) for slot in section.slots(table)
        )
        for event, members in table.items():
            if section.is_event(event) and members and not isinstance(members, list):
                yield item(event, keys=(*section.keys, event), is_malformed=True)


def kind_in(section: Section) -> Kind:
    if isinstance(section, EntrySection):
        return _KINDS[section.entry.kind]
    return "hook" if isinstance(section, HookSection) else "server"


def kind_of(place: Place) -> Kind | None:
    """That of a file which is one primitive."""
    return _KINDS[place.entry.kind] if isinstance(place, EntryFile) else None
