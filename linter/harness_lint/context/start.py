"""The files that a harness comes upon when it starts in a folder."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from harness_lint.context.part import Part, Role, size_of
from harness_lint.discovery.catalog import Match, match_of
from harness_lint.discovery.items import Item, items_of
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.frontmatter import is_read
from harness_lint.harnesses.harness import Harness
from harness_lint.manifests.types import Manifest
from harness_lint.secrets.quoting import Quoter, code
from harness_lint.spec.path_pattern import folders_down_to
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Span, with_lf
from harness_lint.syntax.values import Table
from harness_lint.tree.tree import Files


@dataclass
class Start:
    harness: Harness
    folder: str
    """Empty for the root, else with its final slash."""
    files: Files
    quoter: Quoter
    hides: Callable[[str], bool] = lambda path: False
    """Whether a file is taken not to be there."""

    @property
    def title(self) -> str:
        return f"{self.harness.title}, started in {code(self.folder) if self.folder else 'the root'}"

    def get(self, path: str) -> Source | None:
        source = self.files.get(path)
        return None if not source or self.hides(path) or self.hides(source.path) else source

    @cached_property
    def folders(self) -> list[str]:
        return folders_down_to(self.folder)

    @cached_property
    def paths(self) -> list[str]:
        """Those that start like one of the harness's locations, from the root down."""
        tops = sorted({lookup.location.top for lookup in self.harness.lookups})
        paths = (path for folder in self.folders for top in tops for path in self.files.under(folder + top))
        return list(dict.fromkeys(paths))

    @cached_property
    def matches(self) -> list[Match]:
        found = filter(None, (match_of(self.harness, path, self.files) for path in self.paths))
        return [match for match in found if self._reaches(match)]

    @cached_property
    def configs(self) -> list[tuple[Match, Table]]:
        """Those that the harness can read."""
        own = (match for match in self.matches if isinstance(match.place, ConfigFile))
        return [(match, table_of(match)) for match in own if not why_unread(match)]

    @cached_property
    def items(self) -> list[Item]:
        """What stands in those, and each file that is one primitive."""
        own = (each for each in self.matches if not (isinstance(each.place, ConfigFile) and why_unread(each)))
        return [item for match in own for item in items_of(match) if not item.is_malformed]

    def why_left_out(self, kind: type[Manifest], name: str) -> str:
        leaves_out = self.harness.startup.leaves_out
        return next(
            (switched_off_in(each) for each, config in self.configs if leaves_out(config, kind, name)), ""
        )

    def with_text(self, part: Part, text: str, *, beside: str, limit: int | None = None) -> Part:
        """The part with the text of one of its file's values. `limit` is in characters."""
        text = with_lf(text).strip()
        kept = text[:limit]
        shown = self.quoter.prose(text, Span(0, len(kept)), beside)
        return part._replace(text=shown, size=size_of(kept), dropped=size_of(text[len(kept) :]))

    def _reaches(self, match: Match) -> bool:
        lookup, spot = match.lookup, match.site.spot
        is_on_the_way = spot.project in (self.folders if lookup.inherited else [self.folder])
        is_taken = not lookup.published and not lookup.skips(spot.name)
        return is_on_the_way and is_taken and bool(self.get(match.site.path))


def why_unread(match: Match) -> str:
    if isinstance(document := match.parse(), Fault):
        return f"it cannot be read: {document.cause}"
    trips = match.place.pitfalls.trips_on_bom and match.site.source.has_bom
    return "it cannot be read: it starts with a byte order mark" if trips else ""


def table_of(match: Match) -> Table:
    """The keys that the harness gets from a file."""
    document = match.parse()
    return document.value if isinstance(document, Document) and is_read(match.place, document) else {}


def line_of(match: Match, *keys: str | int) -> int:
    """That of the key, or of the nearest one above it."""
    document = match.parse()
    return match.site.source.line_at(document.key_span(keys).start) if isinstance(document, Document) else 1


def switched_off_in(config: Match) -> str:
    return f"switched off in {code(config.site.source.path)}"


def part_from(match: Match, role: Role, name: str = "", line: int = 1) -> Part:
    path = match.site.source.path
    notes = [f"through the link {code(match.site.path)}"] if path != match.site.path else []
    return Part(role, name, path, line, notes=(*notes, *["personal"] * match.lookup.personal))
