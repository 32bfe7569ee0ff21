"""Export what was imported, and compare the bytes."""

from enum import Enum
from typing import NamedTuple

from harness_lint.adapters.file_export import export_file
from harness_lint.discovery.catalog import Match
from harness_lint.formats.results import Imported
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import START_OF_FILE, Span, first_difference
from harness_lint.syntax.values import first_different_keys


class State(str, Enum):
    """From best to worst."""

    IDENTICAL = "identical"
    NORMALIZED = "normalized"
    LOSSY = "lossy"
    UNREADABLE = "unreadable"


class RoundTrip(NamedTuple):
    state: State
    difference: Span | None = None
    """The first place that differs, in a lossy file whose loss no other finding explains."""


def round_trip(match: Match, imported: Imported) -> dict[str, RoundTrip]:
    """The round trip of the file, and of each of its supporting files, by path."""
    site, document = match.site, match.parse()
    if isinstance(document, Fault):
        return {site.path: RoundTrip(State.UNREADABLE)}
    exported = export_file(match, imported.manifests)
    content = exported.files.get(site.path)
    lost = RoundTrip(State.LOSSY, START_OF_FILE)
    trips = {
        path: RoundTrip(State.IDENTICAL) if exported.copies.get(path) is source else lost
        for path, source in match.place.supporting_files(site).items()
    }
    if document.duplicates:
        return trips | {site.path: RoundTrip(State.LOSSY)}
    # A warning names a field that export could not write, which the bytes cannot show.
    if content is None or exported.warnings:
        return trips | {site.path: lost}
    return trips | {site.path: _compare(match, document, content)}


def _compare(match: Match, document: Document, content: str | bytes) -> RoundTrip:
    source = match.site.source
    if content == source.content:
        return RoundTrip(State.IDENTICAL)
    if content == source.encode(document.normalized()):
        return RoundTrip(State.NORMALIZED)
    exported = Source(source.path, content)
    reread = exported.parse(match.place.syntax)
    if isinstance(reread, Document) and (keys := first_different_keys(document.value, reread.value)):
        return RoundTrip(State.LOSSY, document.key_span(keys))
    offset = first_difference(document.text, exported.text)
    return RoundTrip(State.LOSSY, Span(offset, min(offset + 1, len(document.text))))
