"""Find the position of each key and value in a TOML text that is known to be valid."""

import re

import tomli

from harness_lint.syntax.document import Node
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span

_TRIVIA = regex(r"[ \t\r\n]*(?:#[^\n]*[ \t\r\n]*)*")
_ONE_LINE_STRING = r""""[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'"""
_KEY = regex(rf"[\w-]+|{_ONE_LINE_STRING}")
_STRING = (
    r'"""[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*"{3,5}'
    r"|'''.*?'{3,5}"
    rf"|{_ONE_LINE_STRING}"
)
# A space may stand between a date and its time.
_SCALAR = regex(_STRING + r"|[^\s,\]}#]+(?: [0-9][^\s,\]}#]*)?", re.DOTALL)
_COMMENT_OR_STRING = regex(rf"(?P<comment>#[^\r\n]*)|{_STRING}", re.DOTALL)


def comments_of(text: str) -> list[Span]:
    return [Span(*match.span()) for match in _COMMENT_OR_STRING.finditer(text) if match["comment"]]


def locate(text: str) -> Node:
    return _Locator(text).document()


class _Locator:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0

    def document(self) -> Node:
        table = root = Node(Span(0, 0))
        while first := self._peek():
            if first == "[":
                table = self._header(root)
            else:
                self._pair(table)
        return root

    def _header(self, root: Node) -> Node:
        start = self._at
        brackets = 2 if self._text.startswith("[[", start) else 1
        self._at += brackets
        table = self._key(root)
        self._at += brackets
        if brackets == 2:
            table = table.children.setdefault(len(table.children), Node(table.span))
        table.span = Span(start, self._at)
        return table

    def _pair(self, table: Node) -> None:
        node = self._key(table)
        self._at += 1
        self._value(node)

    def _key(self, node: Node) -> Node:
        """Skip a dotted key, and return the node that it names."""
        while True:
            self._peek()
            span = self._take(_KEY)
            name = span.of(self._text)
            if name[0] in "\"'":
                name = tomli.loads(f"name = {name}")["name"]
            node = node.children.setdefault(name, Node(span, key=span))
            if node.key != span:
                node.repeats.append(span)
            if self._peek() != ".":
                return node
            self._at += 1
            # A key that continues through an array of tables refers to its last table.
            node = node.children.get(len(node.children) - 1, node)

    def _value(self, node: Node) -> None:
        opener = self._peek()
        if opener not in "[{":
            node.span = self._take(_SCALAR)
            return
        start = self._at
        self._at += 1
        while (first := self._peek()) not in "]}":
            if first == ",":
                self._at += 1
            elif opener == "{":
                self._pair(node)
            else:
                self._value(node.children.setdefault(len(node.children), Node(node.span)))
        self._at += 1
        node.span = Span(start, self._at)

    def _peek(self) -> str:
        self._take(_TRIVIA)
        return self._text[self._at : self._at + 1]

    def _take(self, pattern: re.Pattern[str]) -> Span:
        match = pattern.match(self._text, self._at)
        assert match, "the text was valid TOML"
        self._at = match.end()
        return Span(*match.span())
