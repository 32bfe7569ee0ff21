"""Offsets into text, and the lines and columns that they stand for."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from harness_lint.syntax.regex import regex

_LINE_BREAK = regex(r"\r\n?|\n")
_ASCII = bytes(range(128))

T = TypeVar("T")


class Span(NamedTuple):
    """A half-open range of character offsets."""

    start: int
    end: int

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


START_OF_FILE = Span(0, 0)

Edit: TypeAlias = tuple[Span, str]
"""A span, and the text that takes its place."""


def holder_of(offset: int, spans: Sequence[Span]) -> int | None:
    """The index of the span that holds the offset. The spans come in order and do not overlap."""
    index = bisect_right(spans, offset, key=lambda span: span.start) - 1
    return index if index >= 0 and offset < spans[index].end else None


class SpanMap(Generic[T]):
    """Maps spans that do not overlap to values, and looks a value up by any offset in its span."""

    def __init__(self, by_span: Mapping[Span, T]) -> None:
        self._by_span = by_span
        self._spans = sorted(by_span)

    def at(self, offset: int) -> T | None:
        index = holder_of(offset, self._spans)
        return None if index is None else self._by_span[self._spans[index]]


def joined(spans: Iterable[Span]) -> list[Span]:
    """Sort the spans, merge those that overlap or touch, and drop the empty ones."""
    result: list[Span] = []
    for span in sorted(span for span in spans if span.end > span.start):
        if result and span.start <= result[-1].end:
            result[-1] = Span(result[-1].start, max(result[-1].end, span.end))
        else:
            result.append(span)
    return result


class Position(NamedTuple):
    """A line and a column, both counted in characters from 1."""

    line: int
    column: int


class Lines:
    """An index of one text's lines."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = array("q", chain([0], map(re.Match.end, _LINE_BREAK.finditer(text))))

    def position(self, offset: int) -> Position:
        line = bisect_right(self._starts, offset)
        return Position(line, offset - self._starts[line - 1] + 1)

    def around(self, offset: int) -> Span:
        """The line that holds the offset, without its line break."""
        return self._span(bisect_right(self._starts, offset) - 1)

    def __iter__(self) -> Iterator[Span]:
        return map(self._span, range(len(self._starts)))

    def _span(self, index: int) -> Span:
        if index + 1 == len(self._starts):
            return Span(self._starts[index], len(self._text))
        start, after = self._starts[index : index + 2]
        return Span(start, after - (2 if self._text.endswith("\r\n", start, after) else 1))


def newline_of(text: str) -> str:
    """The line ending of the first line."""
    first = text.find("\n")
    return "\r\n" if first > 0 and text[first - 1] == "\r" else "\n"


def first_difference(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((offset for offset, (a, b) in pairs if a != b), min(len(one), len(other)))


def difference(old: str, new: str) -> Edit:
    """Return the single edit that turns `old` into `new`."""
    start = first_difference(old, new)
    tail = first_difference(old[start:][::-1], new[start:][::-1])
    return Span(start, len(old) - tail), new[start : len(new) - tail]


def splice(text: str, edits: Iterable[Edit]) -> str:
    """Replace each span. The spans come in order and do not overlap."""
    parts = []
    done = 0
    for span, replacement in edits:
        parts += [text[done : span.start], replacement]
        done = span.end
    return "".join([*parts, text[done:]])


def display_width(text: str) -> int:
    """The columns that the text takes in a terminal or an editor."""
    if text.isascii():
        return len(text)
    visible = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in visible)


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def code_fence_for(text: str) -> str:
    """Return a Markdown code fence that no run of backticks in the text can close."""
    return "`" * max(map(len, ["``", *re.findall("`+", text)])) + "`"


@lru_cache(maxsize=1)  # two rules ask about one file
def without_ascii(text: str) -> str:
    """Remove the ASCII characters. Little is left of most texts, and that is quick to search."""
    return "" if text.isascii() else text.encode("utf-8", "replace").translate(None, _ASCII).decode()
