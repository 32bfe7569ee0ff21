"""What a rule is given: one file, with each harness's reading of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.discovery.misplaced import MisplacedFile
from harness_lint.discovery.references import Reference
from harness_lint.discovery.scripts import is_a_posix_script
from harness_lint.formats.file_format import FileFormat
from harness_lint.harnesses.harness import Harness
from harness_lint.project.load import Load
from harness_lint.project.round_trip import RoundTrip, RoundTrips, RoundTripState, naming_the_file_in_a_crash
from harness_lint.project.suppression import Suppressions
from harness_lint.secrets.detector import find_secrets
from harness_lint.secrets.masking import MaskedText
from harness_lint.secrets.secret import Secret
from harness_lint.syntax.document import Document, Syntax
from harness_lint.syntax.faults import MAX_BYTES, MAX_SEARCHED_BYTES, Fault, too_large
from harness_lint.syntax.markdown import Markdown
from harness_lint.syntax.source import Source

_MARKDOWN = (".md", ".mdc", ".mdx", ".markdown")
_BEST_TO_WORST = tuple(RoundTripState)


class Reading(NamedTuple):
    """One way in which a harness reads a file, whether or not it parses."""

    harness_file: HarnessFile
    is_used: bool
    is_exported: bool = True
    """Whether the file has manifests, and so a round trip. A file that is only imported has none."""

    def faults(self) -> list[Fault]:
        file_format, document = self.harness_file.format, self.harness_file.parse()
        if isinstance(document, Fault):
            return [document]
        quirk = file_format.quirks.rejects(document) if self.is_used else None
        return [*file_format.rejects(document), *filter(None, [quirk])]


@dataclass(eq=False, repr=False)
class File:
    """A file under its real path. A script, a skill's supporting file and a misplaced file have no loads.

    It is parsed at first use, so that each core can parse the files that it checks.
    """

    source: Source
    harnesses: set[str] = field(default_factory=set)
    readings: list[Reading] = field(default_factory=list)
    round_trips: list[tuple[RoundTrips, str]] = field(default_factory=list)
    """Each round trip that the file is a part of, with the path that it has there."""
    too_large_for: list[Harness] = field(default_factory=list)
    link_target: str | None = None
    misplaced: list[MisplacedFile] = field(default_factory=list)
    """One entry for each harness that the file seems meant for, but that does not load it from this path."""
    run_by: list[Reference] = field(default_factory=list)
    """For a script, each command that runs it."""
    is_only_searched: bool = False
    """Whether the file is an agent's, but of a format that we do not know, such as another tool's."""
    only_for: set[str] | None = None
    """For a file that no harness loads, the codes of the rules that asked for it with `also_checks`."""

    @cached_property
    def loads(self) -> list[Load]:
        return [
            Load(harness_file, document, is_used=is_used)
            for harness_file, is_used, _ in self.readings
            if isinstance(document := harness_file.parse(), Document)
        ]

    @cached_property
    def faults(self) -> list[tuple[Harness, Fault]]:
        """What each harness cannot read: the whole file, or lines of it."""
        faults = [(harness, too_large(MAX_SEARCHED_BYTES)) for harness in self.too_large_for]
        for reading in self.readings:
            with naming_the_file_in_a_crash(reading.harness_file):
                faults += [(reading.harness_file.harness, fault) for fault in reading.faults()]
        return faults

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def needs_lf(self) -> bool:
        """Whether the file is a script that is run in a way that CRLF or a BOM breaks."""
        is_a_hook = any(each.harness_file.as_a_hook for each in self.readings)
        return any(each.needs_lf for each in self.run_by) or (is_a_hook and is_a_posix_script(self.source))

    @property
    def document(self) -> Document | None:
        """The parsed file.

        Two harnesses' documents differ only if they read the file in different dialects.
        """
        return self.loads[0].document if self.loads else None

    @property
    def formats(self) -> dict[str, FileFormat]:
        """The format that each harness reads the file in, by the harness's id."""
        return {each.harness_file.harness.id: each.harness_file.format for each in self.readings}

    @property
    def syntaxes(self) -> set[Syntax]:
        return {each.harness_file.format.syntax for each in self.readings}

    @property
    def is_markdown(self) -> bool:
        return self.path.lower().endswith(_MARKDOWN) or any(
            each.format.holds_instructions for each in self.loads
        )

    @cached_property
    def markdown(self) -> Markdown:
        """The text below any frontmatter, read as Markdown. It is empty for a config or a script."""
        if not self.is_markdown or self.source.is_binary or self.source.size > MAX_BYTES:
            return Markdown("")
        return (self.document or Document(self.source.text, {})).markdown

    @cached_property
    def used_loads(self) -> list[Load]:
        return [load for load in self.loads if load.is_used]

    def is_guest(self, load: Load) -> bool:
        """Whether the file is written for another harness in use, and this one only reads it too."""
        if self.loads == [load]:
            return False
        owners = [each for each in self.used_loads if each.search_path.ownership.is_own]
        if load.search_path.published:  # of the plugins that share a folder, the first is taken for the owner
            return load is not next((each for each in owners if each.path == load.path), load)
        return not load.search_path.ownership.is_own and any(each.path == load.path for each in owners)

    @cached_property
    def round_trip(self) -> RoundTrip | None:
        """The worst outcome among the harnesses' round trips."""
        trips = [trip for each, path in self.round_trips if (trip := each.of(path))]
        return max(trips, key=lambda trip: _BEST_TO_WORST.index(trip.state), default=None)

    @cached_property
    def secrets(self) -> Sequence[Secret]:
        is_refused = bool(self.faults) and self.source.size > MAX_BYTES
        return [] if is_refused or self.source.is_binary else find_secrets(self.source.text)

    @cached_property
    def masked(self) -> MaskedText:
        return self.masked_after(None)

    def masked_after(self, earlier: MaskedText | None) -> MaskedText:
        """Return the masked text, in which the secrets of an `earlier` version are masked too.

        A binary file gets no findings, but may still be quoted.
        """
        return MaskedText(self.source.text, None if self.source.is_binary else self.secrets, earlier)

    @cached_property
    def suppressions(self) -> Suppressions:
        """The file's suppression comments.

        A file that cannot be read has none, since its comments cannot be found.
        """
        is_unread = (self.faults and not self.loads) or self.source.is_binary
        return Suppressions(Source(self.path, b"") if is_unread else self.source, self.document)
