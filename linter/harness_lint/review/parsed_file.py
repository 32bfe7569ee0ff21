"""One side's reading of a file in a format that we know, with all that any harness takes from it."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.items import kind_in, kind_of
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.entry_format import EntryFormat
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.named_section import EntrySection
from harness_lint.formats.section import Section
from harness_lint.formats.servers import ServerSection, servers_in
from harness_lint.formats.shell_lines import ShellLine, shell_lines_in
from harness_lint.review.difference import Place, ticked
from harness_lint.review.hooks import Hooks
from harness_lint.spec.access import Setting
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.markdown_document import MarkdownDocument
from harness_lint.syntax.text import with_lf
from harness_lint.syntax.values import KeyPath, lookup

S = TypeVar("S", bound=Section)
_NOTHING = Document("", {})


class Entry(NamedTuple):
    """A config, or a skill, a command, an agent or an instruction, whether a file or a table in a config."""

    kind: str
    """Empty for a config."""
    name: str
    place: Place
    settings: Sequence[Setting]
    access_keys: Sequence[str]
    adjusts_another: bool = False
    """Whether the thing exists without this entry too, as a built-in agent does."""

    @property
    def subject(self) -> str:
        if self.kind in ("", "instruction"):
            return "an instruction file" if self.kind else "a config file"
        return f"the {self.kind} {ticked(self.name)}"

    @property
    def has_access(self) -> bool:
        """Whether it has a key that runs or allows something."""
        patterns = (*self.access_keys, *(each.pattern for each in self.settings))
        return any(lookup(self.place.value, [each.partition(".")[0]]) is not None for each in patterns)


class ParsedFile:
    def __init__(self, readers: Sequence[HarnessFile] = ()) -> None:
        """Without readers, this stands for a file that is absent."""
        self._readers = readers
        self.document, self.unread, self.why_unread = _parse(readers[0]) if readers else (_NOTHING, "", "")
        """`unread` is the text that we could not make sense of."""
        self.hooks = Hooks(self._sections(HookSection), self.document.value)
        sections = self._sections(ServerSection)
        self.servers = servers_in(sections, self.document.value, readers[0].found) if readers else []
        self.entries = self._entries() if readers else {}
        """By their keys. The file itself has none."""

    @property
    def is_unreadable(self) -> bool:
        """Whether we can make sense of none of it."""
        return bool(self.unread) and self.document is _NOTHING

    @property
    def why_refused(self) -> str:
        """Why the file's owner takes none of its keys, although we can read them."""
        if not self._readers or self.why_unread:
            return ""
        owner = self._readers[0]
        is_lost = isinstance(owner.format, EntryFile) and self.document.value and not owner.table
        return owner.why_refused or ("its frontmatter cannot be read" if is_lost else "")

    @property
    def compared_apart(self) -> list[KeyPath]:
        """The keys of the hooks, the MCP servers and the entries. They are no settings of the file."""
        return [*self.hooks.keys, *(each.keys for each in self.servers), *filter(None, self.entries)]

    @cached_property
    def shell_lines(self) -> list[ShellLine]:
        lines = (line for each in self._readers for line in shell_lines_in(each.format, self.document))
        return list(dict.fromkeys(lines))

    @property
    def body(self) -> str:
        is_prose = bool(self._readers) and isinstance(self._readers[0].format, EntryFile)
        return self.document.text[self.document.body_start :] if is_prose else ""

    def _sections(self, kind: type[S]) -> list[S]:
        return [each for reader in self._readers for each in reader.format.sections if isinstance(each, kind)]

    def _entries(self) -> dict[KeyPath, Entry]:
        owner, config = self._readers[0], self.document.value
        formats = [each.format for each in self._readers]
        of_entries = [each.entry for each in formats if isinstance(each, EntryFile)]
        name = config["name"] if isinstance(config.get("name"), str) else owner.found.path_match.name
        whole = self._entry(kind_of(owner.format) or "", name, Place(config), of_entries)
        access_keys = [
            *(key for each in formats if isinstance(each, ConfigFile) for key in each.access_keys),
            *(section.key or "*" for each in formats for section in each.sections),
        ]
        settings = [*(setting for each in formats for setting in each.all_settings), *whole.settings]
        entries: dict[KeyPath, Entry] = {}
        entries[()] = whole._replace(settings=settings, access_keys=[*access_keys, *whole.access_keys])
        for section in self._sections(EntrySection):
            for keys, table in section.located_entries(config):
                if isinstance(table, dict):
                    entry = self._entry(kind_in(section), str(keys[-1]), Place(table, keys), [section.entry])
                    has_no_prompt = table.keys().isdisjoint(section.entry.body_keys)
                    entries[keys] = entry._replace(adjusts_another=entry.adjusts_another or has_no_prompt)
        return entries

    def _entry(self, kind: str, name: str, place: Place, formats: Sequence[EntryFormat]) -> Entry:
        settings = [setting for each in formats for setting in each.settings]
        access_keys = [key for each in formats for key in (*each.access_keys, *each.config_keys)]
        is_built_in = kind == "agent" and name in self._readers[0].harness.built_in_agents
        return Entry(kind, name, place, settings, access_keys, adjusts_another=not kind or is_built_in)


def _parse(reader: HarnessFile) -> tuple[Document, str, str]:
    parsed, text = reader.parse(), with_lf(reader.source.searchable.text) or reader.source.sha256
    if isinstance(parsed, Fault):
        return _NOTHING, text, parsed.cause
    if isinstance(reader.format, ConfigFile):
        settings = reader.format.as_settings(parsed)
        return (settings, "", "") if settings else (_NOTHING, text, "it is not a plain list of rules")
    if parsed.skipped and isinstance(parsed, MarkdownDocument):
        return parsed, with_lf(parsed.text[: parsed.body_start]) or text, parsed.skipped[0].cause
    return parsed, "", ""
