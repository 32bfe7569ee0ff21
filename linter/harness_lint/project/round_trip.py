"""Export what was imported, and compare the bytes."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from typing import NamedTuple

from harness_lint.adapters.file_export import export_file
from harness_lint.adapters.importing import import_file
from harness_lint.discovery.harness_file import HarnessFile
from harness_lint.errors import RunError, describe_bug
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import Fault
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import START_OF_FILE, Span, first_difference
from harness_lint.syntax.values import first_different_keys


class RoundTripState(str, Enum):
    """From best to worst."""

    IDENTICAL = "identical"
    NORMALIZED = "normalized"
    LOSSY = "lossy"
    UNREADABLE = "unreadable"


class RoundTrip(NamedTuple):
    state: RoundTripState
    difference: Span | None = None
    """The first place at which a lossy file differs, unless another finding explains the loss."""


class RoundTrips:
    """The round trips of a file and of its supporting files, which are made together at first use."""

    def __init__(self, harness_file: HarnessFile) -> None:
        self._harness_file = harness_file
        self._by_path: dict[str, RoundTrip] = {}

    def of(self, path: str) -> RoundTrip | None:
        """A supporting file has none if its skill does not parse."""
        if not self._by_path:
            with naming_the_file_in_a_crash(self._harness_file):
                self._by_path = _round_trips(self._harness_file)
        return self._by_path.get(path)


@contextmanager
def naming_the_file_in_a_crash(harness_file: HarnessFile) -> Iterator[None]:
    try:
        yield
    except (RunError, MemoryError):
        raise
    except Exception as error:
        culprit = f"the {harness_file.harness.id} adapter crashed on {harness_file.path}"
        raise RunError(describe_bug(culprit, error)) from None


def _round_trips(harness_file: HarnessFile) -> dict[str, RoundTrip]:
    found_file, document = harness_file.found, harness_file.parse()
    if isinstance(document, Fault):
        return {found_file.path: RoundTrip(RoundTripState.UNREADABLE)}
    exported = export_file(harness_file, import_file(harness_file).manifests)
    content = exported.files.get(found_file.path)
    lost = RoundTrip(RoundTripState.LOSSY, START_OF_FILE)
    trips = {
        path: RoundTrip(RoundTripState.IDENTICAL) if exported.copies.get(path) is source else lost
        for path, source in harness_file.format.supporting_files(found_file).items()
    }
    if document.duplicates:
        return trips | {found_file.path: RoundTrip(RoundTripState.LOSSY)}
    # A warning names a field that export could not write. Comparing the bytes would not show that.
    if content is None or exported.warnings:
        return trips | {found_file.path: lost}
    return trips | {found_file.path: _compare(harness_file, document, content)}


def _compare(harness_file: HarnessFile, document: Document, content: str | bytes) -> RoundTrip:
    source = harness_file.source
    if content == source.content:
        return RoundTrip(RoundTripState.IDENTICAL)
    if content == source.encode(document.normalized()):
        return RoundTrip(RoundTripState.NORMALIZED)
    exported = Source(source.path, content)
    reread = exported.parse(harness_file.format.syntax)
    if isinstance(reread, Document) and (keys := first_different_keys(document.value, reread.value)):
        return RoundTrip(RoundTripState.LOSSY, document.key_span(keys))
    offset = first_difference(document.text, exported.text)
    return RoundTrip(RoundTripState.LOSSY, Span(offset, min(offset + 1, len(document.text))))
