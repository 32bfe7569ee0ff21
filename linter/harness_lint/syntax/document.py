"""A parsed file: its values, where each one stands, and the way back to text."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from harness_lint.syntax.faults import Fault, FaultKind
from harness_lint.syntax.text import Span
from harness_lint.syntax.values import KeyPath, Value


class Node:
    """Where one value and its key stand. Nodes mirror the tree of values."""

    __slots__ = ("children", "key", "span")

    def __init__(self, span: Span, key: Span | None = None) -> None:
        self.span = span
        self.key = key
        self.children: dict[str | int, Node] = {}

    def put(self, name: str, child: "Node") -> "list[Duplicate]":
        """Make the child this table's member, and give the duplicate if the name already had one."""
        earlier = self.children.get(name)
        self.children[name] = child
        return [Duplicate(name, earlier.key, child.key)] if earlier and earlier.key and child.key else []


class Duplicate(NamedTuple):
    """A key written twice in one table."""

    name: str
    earlier: Span
    later: Span


class Document:
    """Text without structure, and the base of the syntaxes that have some."""

    duplicates: Sequence[Duplicate] = ()
    skipped: Sequence[Fault] = ()
    """The parts that could not be read, where the rest could."""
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

    def _locate(self) -> Node:
        return Node(Span(0, 0))

    def render(self, value: Value) -> str:
        """The text of this file if it held that value."""
        return self.text

    def normalized(self) -> str:
        """The text in its canonical form, for a syntax that has one."""
        return self.text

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

    def narrow(self, span: Span, part: str) -> Span:
        """Where a part of a string is spelt inside its span; the whole span if escapes disguise it."""
        for spelling in (part.replace("\\", "\\\\"), part):
            start = self.text.find(spelling, *span)
            if start >= 0:
                return Span(start, start + len(spelling))
        return span


class Syntax(NamedTuple):
    """One way to read a file. `read` raises `UnreadableError`."""

    kind: FaultKind
    read: Callable[[str], Document]


PLAIN_TEXT = Syntax(FaultKind.ENCODING, lambda text: Document(text, {}))
