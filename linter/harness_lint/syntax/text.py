"""Offsets into text, and the lines and columns that they stand for."""

import re
import unicodedata
from bisect import bisect_right
from typing import NamedTuple

_LINE_BREAK = re.compile(r"\r\n?|\n")


class Span(NamedTuple):
    """A half-open range of character offsets."""

    start: int
    end: int

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)

    def of(self, text: str) -> str:
        return text[self.start : self.end]


START_OF_FILE = Span(0, 0)


class Position(NamedTuple):
    """A line and a column, both counted in characters from 1."""

    line: int
    column: int


class Lines:
    """An index of one text's lines."""

    def __init__(self, text: str) -> None:
        breaks = [match.span() for match in _LINE_BREAK.finditer(text)]
        self._starts = [0, *(end for _, end in breaks)]
        self._ends = [*(start for start, _ in breaks), len(text)]

    def position(self, offset: int) -> Position:
        line = bisect_right(self._starts, offset)
        return Position(line, offset - self._starts[line - 1] + 1)

    def around(self, offset: int) -> Span:
        """The line that holds the offset, without its line break."""
        index = bisect_right(self._starts, offset) - 1
        return Span(self._starts[index], self._ends[index])


def newline_of(text: str) -> str:
    """The line ending of the first line."""
    first = text.find("\n")
    return "\r\n" if first > 0 and text[first - 1] == "\r" else "\n"


def first_difference(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((offset for offset, (a, b) in pairs if a != b), min(len(one), len(other)))


def splice(text: str, edits: list[tuple[Span, str]]) -> str:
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
