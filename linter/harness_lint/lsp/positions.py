"""Offsets in a text, and the positions that an editor has for them."""

from itertools import islice

from lsprotocol import types

from harness_lint.syntax.text import Lines, Span

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_BOM = "\ufeff"


class Positions:
    """pygls can convert them too, but unlike an editor it may end a line at characters such as U+2028."""

    def __init__(self, text: str, encoding: str) -> None:
        """Offsets do not count a BOM, and the editor does if it sent one."""
        self._text, self._lines, self._shift = text, Lines(text), int(text.startswith(_BOM))
        self._codec, self._width = _CODECS[encoding]

    def position(self, offset: int) -> types.Position:
        offset = min(offset + self._shift, len(self._text))
        line, column = self._lines.position(offset)
        before = self._text[offset - column + 1 : offset]
        return types.Position(line - 1, len(before.encode(self._codec)) // self._width)

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))

    def offset(self, position: types.Position) -> int:
        """A position past the end of a line, or of the text, stands for that end."""
        line = next(islice(self._lines, position.line, None), Span(len(self._text), len(self._text)))
        before = line.of(self._text).encode(self._codec)[: position.character * self._width]
        return max(line.start + len(before.decode(self._codec, "ignore")) - self._shift, 0)

    def span(self, of: types.Range) -> Span:
        return Span(self.offset(of.start), self.offset(of.end))
