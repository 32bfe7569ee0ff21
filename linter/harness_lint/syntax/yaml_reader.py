"""Strict YAML, built from ruamel.yaml's events so that depth and aliases stay within our limits."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from harness_lint.syntax.document import Duplicate, Node
from harness_lint.syntax.faults import (
    MAX_DEPTH,
    MAX_VALUES,
    Fault,
    FaultKind,
    UnreadableError,
    too_deep,
    too_many,
)
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import Span
from harness_lint.syntax.values import Table, Value

MAX_ALIASED_VALUES = 10_000

_CONSTANTS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_FLAT_LINE = regex(
    r"(?P<key>[A-Za-z][A-Za-z0-9_-]{0,80}): +"
    r"""(?P<value>(?P<plain>[A-Za-z0-9][^\r\n#]*)|"[^"\\\r\n]*"|'[^'\r\n]*')\r?\n"""
)
_NUMBER = regex(r"-?(?:0|[1-9][0-9]{0,17})(\.[0-9]+)?")


class NotYamlError(Exception):
    def __init__(self, offset: int) -> None:
        super().__init__(offset)
        self.offset = offset


class Yaml(NamedTuple):
    value: Value
    node: Node
    duplicates: list[Duplicate]


class _Anchored(NamedTuple):
    value: Value
    size: int
    height: int


def read_yaml(text: str, offset: int) -> Yaml:
    """Read a text that starts at this offset of its file. Raises NotYamlError or UnreadableError."""
    return read_flat(text, offset) or read_any(text, offset)


def read_flat(text: str, offset: int) -> Yaml | None:
    """Read frontmatter that has only `key: words` lines. Most has, and ruamel.yaml is slow to import."""
    table: Table = {}
    root = Node(Span(offset, offset))
    at = 0
    while at < len(text):
        line = _FLAT_LINE.match(text, at)
        if not line or line["key"] in table or not line["value"].isprintable():
            return None
        key, value, start = line["key"], line["value"].rstrip(" "), offset + line.start("value")
        if line["plain"] and (": " in value or value.endswith(":")):
            return None
        span = Span(start, start + len(value))
        table[key] = _plain(value) if line["plain"] else value[1:-1]
        root.children[key] = Node(span, key=Span(offset + at, offset + at + len(key)))
        root.span, at = Span(offset, span.end), line.end()
    return Yaml(table, root, []) if table else None


def read_any(text: str, offset: int) -> Yaml:
    from ruamel.yaml.error import YAMLError
    from ruamel.yaml.main import YAML, CParser  # type: ignore[attr-defined]

    try:
        # Creating a `YAML` object takes longer than its C parser takes to read frontmatter.
        events = iter(CParser(text).get_event, None) if CParser else YAML(typ="safe").parse(text)
        return _Builder(events, offset).document()
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise NotYamlError(offset + (mark.index if mark else 0)) from None


class _Builder:
    def __init__(self, events: Iterator[Any], offset: int) -> None:
        self._events = events
        self._offset = offset
        self._anchors: dict[str, _Anchored] = {}
        self._duplicates: list[Duplicate] = []
        self._size = 0
        self._aliased = 0
        self._deepest = 0

    def document(self) -> Yaml:
        next(self._events)
        if _kind(next(self._events)) == "StreamEnd":
            return Yaml(None, Node(Span(self._offset, self._offset)), [])
        value, node = self._value(next(self._events), depth=1)
        next(self._events)
        if _kind(last := next(self._events)) != "StreamEnd":
            raise NotYamlError(self._span(last).start)
        return Yaml(value, node, self._duplicates)

    def _value(self, event: Any, depth: int) -> tuple[Value, Node]:
        node = Node(self._span(event))
        kind = _kind(event)
        if kind == "Alias":
            return self._alias(event.anchor, node, depth), node
        size_before, deepest_before = self._size, self._deepest
        self._size += 1
        if self._size > MAX_VALUES:
            raise too_many()
        self._deepest = depth
        if kind == "Scalar":
            value = _scalar(event)
        elif depth > MAX_DEPTH:
            raise too_deep(node.span.start)
        else:
            value = self._mapping(node, depth) if kind == "MappingStart" else self._sequence(node, depth)
        if event.anchor:
            self._anchors[event.anchor] = _Anchored(value, self._size - size_before, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return value, node

    def _alias(self, name: str, node: Node, depth: int) -> Value:
        if name not in self._anchors:
            raise NotYamlError(node.span.start)
        anchored = self._anchors[name]
        self._size += anchored.size
        self._aliased += anchored.size
        self._deepest = max(self._deepest, depth + anchored.height)
        if self._deepest > MAX_DEPTH + 1:
            raise too_deep(node.span.start)
        if self._aliased > MAX_ALIASED_VALUES:
            cause = f"its YAML aliases expand to more than {MAX_ALIASED_VALUES:,} values"
            raise UnreadableError(Fault(FaultKind.LIMIT, node.span, cause, "use fewer aliases"))
        return anchored.value

    def _mapping(self, node: Node, depth: int) -> Table:
        table: Table = {}
        for event in self._members(node):
            if _kind(event) != "Scalar":
                raise NotYamlError(self._span(event).start)
            name, key = event.value, self._span(event)
            table[name], child = self._value(next(self._events), depth + 1)
            child.key = key
            self._duplicates += node.put(name, child)
            node.span = Span(node.span.start, child.span.end)
        return table

    def _sequence(self, node: Node, depth: int) -> list[Value]:
        values: list[Value] = []
        for event in self._members(node):
            value, child = self._value(event, depth + 1)
            node.children[len(values)] = child
            node.span = Span(node.span.start, child.span.end)
            values.append(value)
        return values

    def _members(self, node: Node) -> Iterator[Any]:
        while not _kind(event := next(self._events)).endswith("End"):
            yield event
        # A closing bracket belongs to the collection. A block has none, and ends with its last member.
        if (closer := self._span(event)).end > closer.start:
            node.span = Span(node.span.start, closer.end)

    def _span(self, event: Any) -> Span:
        return Span(event.start_mark.index + self._offset, event.end_mark.index + self._offset)


def _kind(event: Any) -> str:
    return type(event).__name__.removesuffix("Event")


def _scalar(event: Any) -> Value:
    text: str = event.value
    return text if event.style or not event.implicit[0] else _plain(text)


def _plain(text: str) -> Value:
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[1] else int(text)
    return _CONSTANTS.get(text, text)
