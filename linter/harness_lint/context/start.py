"""The files that a harness comes upon when it starts in a folder."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from harness_lint.context.part import ContextPart, Role, size_of
from harness_lint.discovery.catalog import HarnessFile, harness_file_at
from harness_lint.discovery.items import Item, items_of
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.frontmatter import gets_frontmatter
from harness_lint.harnesses.harness import Harness
from harness_lint.manifests.types import Manifest
from harness_lint.secrets.quoting import Quoter, in_backticks
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import Span, with_lf
from harness_lint.syntax.values import Table
from harness_lint.tree.tree import Tree, folders_down_to


@dataclass
class Start:
    harness: Harness
    folder: str
    """Empty for the root, else with its final slash."""
    tree: Tree
    quoter: Quoter
    hides: Callable[[str], bool] = lambda path: False
    """Whether a file is taken not to be there."""

    @property
    def title(self) -> str:
        return f"{self.harness.title}, started in {in_backticks(self.folder) if self.folder else 'the root'}"

    def get(self, path: str) -> Source | None:
        source = self.tree.get(path)
        return None if not source or self.hides(path) or self.hides(source.path) else source

    @cached_property
    def folders(self) -> list[str]:
        return list(folders_down_to(self.folder))

    @cached_property
    def paths(self) -> list[str]:
        """Those that start like one of the harness's locations, from the root down."""
        tops = sorted({search_path.location.top for search_path in self.harness.search_paths})
        paths = (path for folder in self.folders for top in tops for path in self.tree.under(folder + top))
        return list(dict.fromkeys(paths))

    @cached_property
    def harness_files(self) -> list[HarnessFile]:
        found = filter(None, (harness_file_at(self.harness, path, self.tree) for path in self.paths))
        return [harness_file for harness_file in found if self._reaches(harness_file)]

    @cached_property
    def configs(self) -> list[tuple[HarnessFile, Table]]:
        """Those that the harness can read."""
        own = (
            harness_file for harness_file in self.harness_files if isinstance(harness_file.format, ConfigFile)
        )
        return [
            (harness_file, table_of(harness_file)) for harness_file in own if not why_unread(harness_file)
        ]

    @cached_property
    def items(self) -> list[Item]:
        """What stands in those, and each file that is one primitive."""
        own = (
            each
            for each in self.harness_files
            if not (isinstance(each.format, ConfigFile) and why_unread(each))
        )
        return [item for harness_file in own for item in items_of(harness_file) if not item.is_malformed]

    def why_left_out(self, kind: type[Manifest], name: str) -> str:
        disables = self.harness.startup.disables
        return next(
            (switched_off_in(each) for each, config in self.configs if disables(config, kind, name)), ""
        )

    def with_text(
        self, part: ContextPart, text: str, *, beside: str, limit: int | None = None
    ) -> ContextPart:
        """The part with the text of one of its file's values. `limit` is in characters."""
        text = with_lf(text).strip()
        kept = text[:limit]
        shown = self.quoter.prose(text, Span(0, len(kept)), beside)
        return part._replace(text=shown, size=size_of(kept), dropped=size_of(text[len(kept) :]))

    def _reaches(self, harness_file: HarnessFile) -> bool:
        search_path, path_match = harness_file.search_path, harness_file.found.path_match
        is_on_the_way = path_match.project in (self.folders if search_path.inherited else [self.folder])
        is_taken = not search_path.published and not search_path.skips(path_match.name)
        return is_on_the_way and is_taken and bool(self.get(harness_file.path))


def why_unread(harness_file: HarnessFile) -> str:
    if isinstance(document := harness_file.parse(), Fault):
        return f"it cannot be read: {document.cause}"
    trips = harness_file.format.quirks.rejects_bom and harness_file.source.has_bom
    return "it cannot be read: it starts with a byte order mark" if trips else ""


def table_of(harness_file: HarnessFile) -> Table:
    """The keys that the harness gets from a file."""
    document = harness_file.parse()
    return (
        document.value
        if isinstance(document, Document) and gets_frontmatter(harness_file.format, document)
        else {}
    )


def line_of(harness_file: HarnessFile, *keys: str | int) -> int:
    """That of the key, or of the nearest one above it."""
    document = harness_file.parse()
    return harness_file.source.line_at(document.key_span(keys).start) if isinstance(document, Document) else 1


def switched_off_in(config: HarnessFile) -> str:
    return f"switched off in {in_backticks(config.source.path)}"


def part_from(harness_file: HarnessFile, role: Role, name: str = "", line: int = 1) -> ContextPart:
    path = harness_file.source.path
    notes = [f"through the link {in_backticks(harness_file.path)}"] if path != harness_file.path else []
    return ContextPart(
        role, name, path, line, notes=(*notes, *["personal"] * harness_file.search_path.personal)
    )
