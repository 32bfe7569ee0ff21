"""The skills, agents, commands and MCP servers that a harness finds, and which wins when names collide."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.items import Item
from harness_lint.discovery.status import Status
from harness_lint.formats.entry_file import EntryFile, source_text_of
from harness_lint.formats.servers import ServerSection
from harness_lint.manifests.types import Manifest, ProviderManifest
from harness_lint.secrets.quoting import in_backticks
from harness_lint.spec.fields import read_text
from harness_lint.spec.traits import Trait, traits_in
from harness_lint.syntax.values import Table


class Definition(NamedTuple):
    """One skill, agent, command or MCP server."""

    item: Item
    name: str
    """The name that the harness knows it by."""
    table: Table
    """The keys that the harness gets."""
    status: Status = Status.LOADED
    because_of: HarnessFile | None = None
    """The file that hides it, ties with it or switches it off."""
    why_refused: str = ""

    @property
    def manifest_type(self) -> type[Manifest]:
        return ProviderManifest if self.item.kind == "server" else self.item.entry.kind

    @property
    def may_be_loaded(self) -> bool:
        return self.status in (Status.LOADED, Status.TIED)

    def refused(self, why: str) -> "Definition":
        return self._replace(status=Status.REFUSED, why_refused=why)

    def text_of(self, key: str) -> str:
        """Return a value as its author meant it, even where YAML made a number or a list of it."""
        is_in_the_file = key in self.table and not self.item.section
        source_text = source_text_of(self.item.document, key) if is_in_the_file else ""
        return read_text(self.table.get(key), source_text) or ""


def definition_of(item: Item) -> Definition:
    """Return the definition with its name, and with the status that it has by itself."""
    file = item.file
    table = (item.value if isinstance(item.value, dict) else {}) if item.section else file.table
    by_path = (
        item.name.replace("/", file.format.separator) if isinstance(file.format, EntryFile) else item.name
    )
    definition = Definition(item, by_path, table)
    if hider := file.hidden_by:
        return definition._replace(status=Status.HIDDEN, because_of=hider)
    if item.kind == "server":
        is_a_table = isinstance(item.value, dict)
        return definition if is_a_table else definition.refused("it is not a table of settings")
    if item.entry.kind not in file.harness.startup.goes_by_path:
        definition = definition._replace(name=definition.text_of("name") or by_path)
    if why := _why_refused(item, table):
        return definition.refused(why)
    is_off = Trait.OFF in traits_in(table, item.entry.dialect.keys)
    return definition._replace(status=Status.SWITCHED_OFF) if is_off else definition


def resolve_names(definitions: Iterable[Definition]) -> Iterator[Definition]:
    """Yield one harness's definitions, the strongest first, and mark those that lose to a namesake."""
    firsts: dict[tuple[str, str], Definition] = {}
    for each in sorted(definitions, key=_precedence):
        kind = each.item.kind
        if kind == "command" and each.item.file.harness.startup.skills_beat_commands:
            kind = "skill"
        first = firsts.setdefault((kind, each.name), each) if each.status is Status.LOADED else each
        status = each.status if first is each else _status_beside(each, first)
        yield each if status is each.status else each._replace(status=status, because_of=first.item.file)


def _precedence(definition: Definition) -> tuple[bool, bool, int, int]:
    item, section = definition.item, definition.item.section
    comes_first = item.file.search_path.at_home and (
        definition.manifest_type in item.file.harness.home.beats_the_project
        or (isinstance(section, ServerSection) and section.beats_the_project)
    )
    return item.kind != "skill", not comes_first, -item.file.depth, item.file.rank


def _status_beside(later: Definition, first: Definition) -> Status:
    item, other, harness = later.item, first.item, later.item.file.harness
    if item.file.search_path.at_home != other.file.search_path.at_home:
        has_one_winner = later.manifest_type in (
            *harness.home.beats_the_project,
            *harness.home.loses_to_the_project,
        )
        return Status.HIDDEN if has_one_winner else Status.LOADED
    if isinstance(other.section, ServerSection) and other.section.beats_the_project:
        return Status.HIDDEN
    is_further_up = item.project != other.project and later.manifest_type in harness.startup.nearest_wins
    loses_by_location = (
        later.manifest_type in harness.first_location_wins and item.file.rank > other.file.rank
    )
    if is_further_up or loses_by_location or item.kind != other.kind:
        return Status.HIDDEN
    return Status.TIED if later.manifest_type in harness.one_per_name else Status.LOADED


def _why_refused(item: Item, table: Table) -> str:
    if cause := item.file.why_unreadable:
        return f"it cannot be read: {cause}"
    quirks = item.file.format.quirks
    schema = None if item.section else quirks.variant(table) or quirks.schema
    if not schema:
        return ""
    missing = [key for key in schema.required if table.get(key) in (None, "")]
    if missing and not schema.may_be_declared:
        return f"it has no {in_backticks(missing[0])}"
    unknown = [key for key in table if key not in schema.keys and schema.is_strict]
    return f"the harness refuses its key {in_backticks(unknown[0])}" if unknown else item.file.why_refused
