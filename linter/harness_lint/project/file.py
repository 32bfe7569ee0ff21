"""What a rule is given: one file, with all that the adapters made of it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from harness_lint.discovery.catalog import HarnessFile
from harness_lint.discovery.misplaced import MisplacedFile
from harness_lint.formats.file_format import FileFormat
from harness_lint.formats.frontmatter import gets_frontmatter
from harness_lint.formats.results import Imported
from harness_lint.formats.section import Section
from harness_lint.formats.servers import Server, ServerSection, looks_like_a_server
from harness_lint.harnesses.harness import Harness
from harness_lint.harnesses.search_path import SearchPath
from harness_lint.project.round_trip import RoundTrip, RoundTripState
from harness_lint.project.suppression import Suppressions
from harness_lint.secrets.detector import find_secrets
from harness_lint.secrets.masking import MaskedText
from harness_lint.secrets.secret import Secret
from harness_lint.spec.found_file import FoundFile
from harness_lint.spec.schema import COMMENT_KEY
from harness_lint.syntax.document import Document, Syntax
from harness_lint.syntax.faults import MAX_BYTES, Fault
from harness_lint.syntax.source import Source

S = TypeVar("S", bound=Section)
_BEST_TO_WORST = tuple(RoundTripState)


class Load(NamedTuple):
    """One harness's reading of a file that parses."""

    harness: Harness
    search_path: SearchPath
    document: Document
    imported: Imported
    is_used: bool
    """Whether the repository uses the harness. If not, its quirks are no finding."""

    @property
    def format(self) -> FileFormat:
        return self.search_path.format

    @property
    def found(self) -> FoundFile:
        return self.imported.found

    @property
    def root_in_hooks(self) -> str:
        """How a hook in this file names the folder of its project, or of its plugin."""
        plugins = self.harness.plugins
        return f'"{plugins.root}"' if plugins and self.search_path.published else self.harness.root_in_hooks

    @property
    def has_its_keys(self) -> bool:
        """Whether the harness gets the keys of the frontmatter."""
        return gets_frontmatter(self.format, self.document, with_quirks=self.is_used)

    @property
    def servers(self) -> list[Server]:
        """The MCP servers, in a config or in frontmatter."""
        return [
            Server(section, keys, entry)
            for section in self.sections(ServerSection)
            for keys, entry in section.located_entries(self.document.value)
            if not COMMENT_KEY.fullmatch(str(keys[-1])) or looks_like_a_server(entry)
        ]

    def sections(self, kind: type[S]) -> list[S]:
        return [section for section in self.search_path.format.sections if isinstance(section, kind)]


@dataclass(eq=False)
class File:
    """A file under its real path. A supporting file, a hook's script, a stray and a link have no loads."""

    source: Source
    harnesses: set[str] = field(default_factory=set)
    loads: list[Load] = field(default_factory=list)
    formats: dict[str, FileFormat] = field(default_factory=dict)
    """What kind of file each harness takes it for, whether or not it parses."""
    syntaxes: set[Syntax] = field(default_factory=set)
    """Each way that it is read, whether or not it parses."""
    faults: list[tuple[Harness, Fault]] = field(default_factory=list)
    """What each harness cannot read: the whole file, or lines of it."""
    round_trips: list[RoundTrip] = field(default_factory=list)
    link_target: str | None = None
    misplaced: list[MisplacedFile] = field(default_factory=list)
    """Each harness that it seems meant for, and that does not load it."""
    needs_lf: bool = False
    """Whether a hook runs it in a way that a CR or a BOM breaks."""
    is_only_about_pins: bool = False
    """Whether it is a pin, or a file that only a pin makes our business."""

    def add_reading(
        self, harness_file: HarnessFile, document: Document | Fault, imported: Imported, *, is_used: bool
    ) -> None:
        harness, file_format = harness_file.harness, harness_file.format
        self.formats[harness.id] = file_format
        self.syntaxes.add(file_format.syntax)
        if isinstance(document, Fault):
            self.faults.append((harness, document))
            return
        self.loads.append(Load(harness, harness_file.search_path, document, imported, is_used))
        quirk = file_format.quirks.rejects(document) if is_used else None
        self.faults += [(harness, fault) for fault in (*file_format.rejects(document), quirk) if fault]

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def document(self) -> Document | None:
        """One of its documents. They differ only where harnesses read one file in different dialects."""
        return self.loads[0].document if self.loads else None

    @cached_property
    def used_loads(self) -> list[Load]:
        return [load for load in self.loads if load.is_used]

    @property
    def round_trip(self) -> RoundTrip | None:
        """The worst of them."""
        return max(self.round_trips, key=lambda trip: _BEST_TO_WORST.index(trip.state), default=None)

    @cached_property
    def secrets(self) -> list[Secret]:
        is_refused = bool(self.faults) and self.source.size > MAX_BYTES
        return [] if is_refused or self.source.is_binary else find_secrets(self.source.text)

    @cached_property
    def masked(self) -> MaskedText:
        return self.masked_after(None)

    def masked_after(self, earlier: MaskedText | None) -> MaskedText:
        """A zero byte keeps a file from being searched for findings, but not from being quoted."""
        return MaskedText(self.source.text, None if self.source.is_binary else self.secrets, earlier)

    @cached_property
    def suppressions(self) -> Suppressions:
        """A file that cannot be read has none: its comments cannot be told from the rest."""
        is_unread = (self.faults and not self.loads) or self.source.is_binary
        return Suppressions(Source(self.path, b"") if is_unread else self.source, self.document)
