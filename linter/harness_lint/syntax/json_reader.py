"""JSON, with or without comments, read with its positions, its duplicate keys and its numbers' spelling."""

import json
from typing import NamedTuple

from harness_lint.syntax.document import Duplicate, Node
from harness_lint.syntax.faults import (
    MAX_DEPTH,
    MAX_VALUES,
    Fault,
    FaultKind,
    UnreadableError,
    common_mistake_at,
    too_deep,
    too_many,
)
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span
from harness_lint.syntax.values import NumberWithText, Table, Value, is_deeper

_SPACE = regex(r"[ \t\r\n]*")
_LINE_END = regex(r"[\r\n]|\Z")
_SCALAR = regex(r"true|false|null|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
_PLAIN_INTEGER = regex(r"0|-?[1-9][0-9]{0,17}")
_CONSTANTS = {"true": True, "false": False, "null": None}
_DECODER = json.JSONDecoder()


class JsonDialect(NamedTuple):
    comments: bool = False
    trailing_commas: bool = False


def read_plain(text: str) -> Table | None:
    """Read a table with the standard library, which is far faster but gives no positions.

    Return None if our own reader is needed.
    """
    if sum(map(text.count, ",[{")) >= MAX_VALUES:
        return None
    try:
        table = _PLAIN_DECODER.decode(text)
    except (ValueError, RecursionError):
        return None
    return table if isinstance(table, dict) and not is_deeper(table, MAX_DEPTH) else None


def _number(spelling: str) -> int | NumberWithText:
    return int(spelling) if _PLAIN_INTEGER.fullmatch(spelling) else NumberWithText(spelling)


def _table_without_duplicates(members: list[tuple[str, Value]]) -> Table:
    if len(table := dict(members)) < len(members):
        raise ValueError
    return table


_PLAIN_DECODER = json.JSONDecoder(
    object_pairs_hook=_table_without_duplicates,
    parse_int=_number,
    parse_float=_number,
    parse_constant=int,  # which refuses NaN and Infinity
)


class JsonReader:
    """Reads one text.

    `duplicates`, `comments` and `trailing_commas` are complete once `read` has returned.
    """

    def __init__(self, text: str, dialect: JsonDialect) -> None:
        self.duplicates: list[Duplicate] = []
        self.comments: list[Span] = []
        self.trailing_commas: list[Span] = []
        self._text = text
        self._dialect = dialect
        self._at = 0
        self._values = 0

    def read(self) -> tuple[Value, Node]:
        """The value and its node. A file that holds no value reads as an empty table."""
        if not self._peek():
            return {}, Node(Span(0, 0))
        result = self._value(depth=1)
        if self._peek():
            raise self._error("text after the end of the value", "delete it, or move the closing bracket")
        return result

    def _peek(self) -> str:
        """Skip white space and comments, and return the next character."""
        while True:
            space = _SPACE.match(self._text, self._at)
            assert space
            self._at = space.end()
            if not self._text.startswith(("//", "/*"), self._at):
                return self._text[self._at : self._at + 1]
            self._comment()

    def _comment(self) -> None:
        if not self._dialect.comments:
            raise self._error("a comment, which strict JSON does not allow", "delete the comment")
        start = self._at
        if self._text.startswith("//", self._at):
            line_end = _LINE_END.search(self._text, self._at)
            assert line_end
            self._at = line_end.start()
        elif (end := self._text.find("*/", self._at + 2)) >= 0:
            self._at = end + 2
        else:
            raise self._error("a comment that never closes", "end it with */")
        self.comments.append(Span(start, self._at))

    def _value(self, depth: int) -> tuple[Value, Node]:
        first = self._peek()
        self._values += 1
        if self._values > MAX_VALUES:
            raise too_many()
        node = Node(Span(self._at, self._at))
        value: Value
        if first in ("{", "["):
            if depth > MAX_DEPTH:
                raise too_deep(self._at)
            value = self._object(node, depth) if first == "{" else self._array(node, depth)
        elif first == '"':
            value = self._string()
        else:
            value = self._scalar()
        node.span = Span(node.span.start, self._at)
        return value, node

    def _object(self, node: Node, depth: int) -> Table:
        table: Table = {}
        while self._another("}", is_first=not table):
            if self._peek() != '"':
                raise self._error("a key that is not in double quotes", 'write it as "key"')
            start = self._at
            name = self._string()
            key = Span(start, self._at)
            if self._peek() != ":":
                raise self._error("a missing colon", "put a : between the key and its value")
            self._at += 1
            table[name], child = self._value(depth + 1)
            child.key = key
            self.duplicates += node.put(name, child)
        return table

    def _array(self, node: Node, depth: int) -> list[Value]:
        values: list[Value] = []
        while self._another("]", is_first=not values):
            value, node.children[len(values)] = self._value(depth + 1)
            values.append(value)
        return values

    def _another(self, closer: str, *, is_first: bool) -> bool:
        """Skip an opening bracket or a comma and return True, or a closing bracket and return False."""
        if not is_first and (found := self._peek()) != ",":
            if found == closer:
                self._at += 1
                return False
            if found in ("]", "}"):
                raise self._error("a bracket that does not match", f"close the open one with {closer} first")
            raise self._error("a missing comma", 'put a , before this, or write a quote in a string as \\"')
        separator = self._at
        self._at += 1
        if self._peek() != closer:
            return True
        if not is_first:
            self.trailing_commas.append(Span(separator, separator + 1))
            if not self._dialect.trailing_commas:
                self._at = separator
                raise self._error("a trailing comma", "delete the comma")
        self._at += 1
        return False

    def _string(self) -> str:
        try:
            value, self._at = _DECODER.raw_decode(self._text, self._at)
        except json.JSONDecodeError as error:
            if "escape" in error.msg:
                self._at = self._text.rfind("\\", 0, error.pos + 1)
                raise self._error("a backslash that starts no escape", "write a backslash as \\\\") from None
            if "control" in error.msg and self._text[error.pos] not in "\r\n":
                self._at = error.pos
                raise self._error("a control character in a string", "escape it: a tab is \\t") from None
            raise self._error("a string that does not close", 'end it with " on the same line') from None
        return str(value)

    def _scalar(self) -> Value:
        match = _SCALAR.match(self._text, self._at)
        if not match:
            raise self._error("something that is not a value", "put text in double quotes")
        self._at = match.end()
        return _CONSTANTS[match[0]] if match[0] in _CONSTANTS else _number(match[0])

    def _error(self, cause: str, remedy: str) -> UnreadableError:
        at = self._at
        if at == len(self._text):
            at = len(self._text.rstrip()) - 1
            cause, remedy = "it ends before its brackets close", "add the missing } or ]"
        elif self._text[at] == "'":
            cause, remedy = "a single quote", 'use double quotes: "'
        elif self._text[at] == "#":
            cause, remedy = "a # comment", "delete the comment"
        fault = Fault(FaultKind.JSON, Span(at, at + 1), cause, remedy)
        return UnreadableError(common_mistake_at(self._text, at, FaultKind.JSON) or fault)
