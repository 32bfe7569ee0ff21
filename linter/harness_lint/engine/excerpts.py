"""Find the primitive that holds a finding, and the text to quote for it in a report."""

from collections.abc import Sequence
from functools import cached_property

from harness_lint.formats.commands import Primitive
from harness_lint.project.file import File
from harness_lint.syntax.document import Document
from harness_lint.syntax.text import START_OF_FILE, Span, SpanMap, joined
from harness_lint.syntax.values import value_at

LONGEST_ORIGINAL = 2000
_LEAST_CONTEXT = 100


class Excerpts:
    def __init__(self, file: File) -> None:
        self._file = file
        found = {each.keys: (load.document, each) for load in file.loads for each in load.contents.primitives}
        # Hooks and MCP servers in the frontmatter of a skill or an agent count as part of that file.
        self._primitives = [found[()]] if () in found else list(found.values())

    def __len__(self) -> int:
        return len(self._primitives)

    def index_of(self, at: Span) -> int | None:
        """Return the index, in document order, of the primitive that holds a span.

        An event's name belongs to its first hook.
        """
        return None if at == START_OF_FILE else self._owners.at(at.start)

    def originals(self, marks: Sequence[Span]) -> list[tuple[str, ...]]:
        """Return each primitive's masked text, in pieces.

        A long one is cut down to the text around the marks.
        """
        marks_by_index: dict[int | None, list[int]] = {}
        for mark in marks:
            marks_by_index.setdefault(self.index_of(mark), []).append(mark.start)
        return [self._quote(extent, marks_by_index.get(i, [])) for i, extent in enumerate(self._extents)]

    @cached_property
    def _extents(self) -> list[list[Span]]:
        located = [(_extent(*each), _headings(*each)) for each in self._primitives]
        return [sorted([*headings, *extent]) for extent, headings in sorted(located)]

    @cached_property
    def _owners(self) -> SpanMap[int]:
        owners: dict[Span, int] = {}
        for index, extent in enumerate(self._extents):
            for span in extent:
                owners.setdefault(span, index)
        return SpanMap(owners)

    def _quote(self, extent: list[Span], marks: list[int]) -> tuple[str, ...]:
        kept = extent
        if sum(end - start for start, end in extent) > LONGEST_ORIGINAL:
            kept = self._around(marks or [max(extent, key=lambda span: span.end - span.start).start], extent)
        pieces = [self._file.masked.quote(span).replace("\r\n", "\n") for span in kept]
        # An empty piece marks that text was cut from that end.
        head, tail = kept[0].start > extent[0].start, kept[-1].end < extent[-1].end
        return (*[""] * head, *pieces, *[""] * tail)

    def _around(self, marks: list[int], extent: list[Span]) -> list[Span]:
        marks = marks[: LONGEST_ORIGINAL // (2 * _LEAST_CONTEXT)]
        reach = LONGEST_ORIGINAL // (2 * len(marks))
        windows = joined(self._whole_lines(mark, reach) for mark in marks)
        return joined(Span(max(a.start, b.start), min(a.end, b.end)) for a in windows for b in extent)

    def _whole_lines(self, mark: int, reach: int) -> Span:
        """Return the text within `reach` of the mark, in whole lines unless its own line is too long."""
        text = self._file.source.text
        start, end = max(mark - reach, 0), mark + reach
        if start:
            start = text.find("\n", start, mark) + 1 or start
        if end < len(text):
            end = text.rfind("\n", mark, end) + 1 or end
        return Span(start, end)


def _extent(document: Document, primitive: Primitive) -> list[Span]:
    return document.extent(primitive.keys) if primitive.keys else [Span(0, len(document.text))]


def _headings(document: Document, primitive: Primitive) -> list[Span]:
    """Return the spans of a hook's event and matcher.

    A string is quoted with its value, and anything else by its key alone.
    """
    return [
        document.extent(keys)[0]
        if isinstance(value_at(document.value, keys), str)
        else document.key_span(keys)
        for keys in primitive.headings
    ]
