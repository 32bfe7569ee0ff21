"""A parsed file: its values, the position of each, and how to write it back as text."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from harness_lint.syntax.faults import Fault, FaultKind
from harness_lint.syntax.json_canonical import canonical
from harness_lint.syntax.markdown import Markdown
from harness_lint.syntax.text import Edit, Span, SpanMap, difference
from harness_lint.syntax.values import KeyPath, Value, replaced, strings, value_at


class Node:
    """The spans of one value and its key. Nodes mirror the tree of values."""

    __slots__ = ("children", "key", "repeats", "span")

    def __init__(self, span: Span, key: Span | None = None) -> None:
        self.span = span
        self.key = key
        self.repeats: list[Span] = []
        """The spans at which the key is written again, as it is in each TOML header below a table."""
        self.children: dict[str | int, Node] = {}

    def put(self, name: str, child: "Node") -> "list[Duplicate]":
        """Add a member to this table. If the name is already there, return the duplicate."""
        earlier = self.children.get(name)
        self.children[name] = child
        return [Duplicate(name, earlier.key, child.key)] if earlier and earlier.key and child.key else []


class Duplicate(NamedTuple):
    """A key written twice in one table."""

    name: str
    earlier: Span
    later: Span


class Document:
    """A text without structure. This is also the base class of the syntaxes that have structure."""

    duplicates: Sequence[Duplicate] = ()
    skipped: Sequence[Fault] = ()
    """The parts that could not be read, although the rest could."""
    has_frontmatter = False
    body_start = 0
    """Where the prose begins. A config file has none, so there it is the end of the text."""

    def __init__(self, text: str, value: Value, root: Node | None = None) -> None:
        self.text = text
        self.value = value
        self._root = root

    @property
    def root(self) -> Node:
        if self._root is None:
            self._root = self._locate()
        return self._root

    @cached_property
    def markdown(self) -> Markdown:
        """The body, read as Markdown."""
        return Markdown(self.text, self.body_start)

    def _locate(self) -> Node:
        return Node(Span(0, 0))

    def render(self, value: Value) -> str:
        """Return the text that this file would have if it held the value."""
        return self.text

    def patched(self, value: Value) -> str:
        """Like `render`, but keep the layout of the unchanged parts, or else change nothing."""
        return self.render(value)

    def edit_for(self, keys: KeyPath, value: Value) -> Edit:
        """Return the edit that puts a new value at these keys, or else one that changes nothing."""
        return difference(self.text, self.patched(replaced(self.value, keys, value)))

    def as_new_file(self, value: Value) -> str:
        """The text of a new file that holds the value, with none of this one's comments or layout."""
        return self.text

    def normalized(self) -> str:
        """The text in its canonical form, for a syntax that has one."""
        return self.text

    @property
    def comments(self) -> Sequence[Span]:
        """The comments among the values, in order. Those in prose are not counted."""
        return ()

    @property
    def comment_texts(self) -> list[str]:
        return [comment.of(self.text) for comment in self.comments]

    def node(self, keys: KeyPath) -> Node:
        """The node at these keys, or the nearest one above it."""
        node = self.root
        for key in keys:
            if key not in node.children:
                break
            node = node.children[key]
        return node

    def value_span(self, keys: KeyPath) -> Span:
        return self.node(keys).span

    def key_span(self, keys: KeyPath) -> Span:
        node = self.node(keys)
        return node.key or node.span

    def extent(self, keys: KeyPath) -> list[Span]:
        """All the text of one member, from its key to the end of its value."""
        return [Span(self.key_span(keys).start, self.value_span(keys).end)]

    def keys_at(self, offset: int) -> KeyPath | None:
        """Return the keys of the string that is written at this offset."""
        return self._strings.at(offset)

    @cached_property
    def _strings(self) -> SpanMap[KeyPath]:
        return SpanMap({self.value_span(keys): keys for keys, _ in strings(self.value)})

    def as_written_in(self, keys: KeyPath, text: str) -> str:
        """Return the text as it would be written inside the string at these keys.

        Only double quotes have escapes.
        """
        return canonical(text)[1:-1] if self._has_escapes(keys) else text

    def spelling_of(self, keys: KeyPath, part: Span) -> Span | None:
        """Return the span in the file of a part of a string's value, unless unusual escapes hide it."""
        string, holder = value_at(self.value, keys), self.value_span(keys)
        wanted = part.of(string)
        earlier = string.count(wanted, 0, part.start)
        at = _occurrence(holder.of(self.text), self.as_written_in(keys, wanted), earlier)
        return at and at.shifted(holder.start)

    def part_at(self, keys: KeyPath, at: Span) -> Span | None:
        """Return the part of a string's value that a span of the file holds.

        This is the reverse of `spelling_of`.
        """
        holder = self.value_span(keys)
        wanted = spelling = at.of(self.text)
        if self._has_escapes(keys):
            try:
                wanted = json.loads(f'"{spelling}"')
            except ValueError:
                return None
        earlier = self.text.count(spelling, holder.start, at.start)
        return _occurrence(value_at(self.value, keys), wanted, earlier) if holder.holds(at) else None

    def _has_escapes(self, keys: KeyPath) -> bool:
        return self.text.startswith('"', self.value_span(keys).start)

    def narrow(self, span: Span, part: str) -> Span:
        """Return the span of a part of a string, or the string's whole span if escapes hide the part."""
        for spelling in (part.replace("\\", "\\\\"), part):
            start = self.text.find(spelling, *span)
            if start >= 0:
                return Span(start, start + len(spelling))
        return span


def _occurrence(text: str, part: str, earlier: int) -> Span | None:
    """Return the offset at which the part occurs after `earlier` previous occurrences."""
    *before, after = text.split(part, earlier + 1)
    end = len(text) - len(after)
    return Span(end - len(part), end) if len(before) > earlier else None


class Syntax(NamedTuple):
    """One way to read a file. `read` raises `UnreadableError`."""

    kind: FaultKind
    read: Callable[[str], Document]


PLAIN_TEXT = Syntax(FaultKind.ENCODING, lambda text: Document(text, {}))
