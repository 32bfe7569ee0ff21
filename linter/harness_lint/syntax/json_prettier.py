"""The layout that Prettier gives a JSON text with its default options."""

from itertools import pairwise

from harness_lint.syntax.document import Node
from harness_lint.syntax.json_canonical import INDENT
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import display_width, newline_of

_WIDTH = 80
_BLANK_LINE = regex(r"\n[ \t\r]*\n")


def prettier(text: str, root: Node) -> str:
    """Prettier follows the author's line breaks in part, so this reads the text and not only its value."""
    return (_Layout(text).block(root, indent="", taken=0) + "\n").replace("\n", newline_of(text))


class _Layout:
    def __init__(self, text: str) -> None:
        self._text = text

    def block(self, node: Node, indent: str, taken: int) -> str:
        """Return the node's lines, given how many columns its key and its comma take."""
        line = self._line(node, room=_WIDTH - len(indent) - taken)
        if line is not None:
            return line
        children = list(node.children.values())
        inner = indent + INDENT
        lines: list[str] = []
        fills = self._opener(node) == "[" and all(self._opener(child) in "-0123456789" for child in children)
        for child, blank_before in zip(children, [False, *self._blank_lines(children)], strict=True):
            label, comma = self._label(child), "" if child is children[-1] else ","
            member = label + self.block(child, inner, display_width(label + comma)) + comma
            if fills and lines and not blank_before and len(lines[-1]) + 1 + len(member) <= _WIDTH:
                lines[-1] += " " + member
            else:
                lines += [""] * blank_before + [inner + member]
        return "\n".join([self._opener(node), *lines, indent + self._text[node.span.end - 1]])

    def _line(self, node: Node, room: int) -> str | None:
        """Return the node on one line, or None if it must be broken.

        A node without members is never broken.
        """
        opener = self._opener(node)
        if not node.children:
            return {"{": "{}", "[": "[]"}.get(opener) or node.span.of(self._text)
        if room < 0 or self._always_breaks(node):
            return None
        members = []
        for child in node.children.values():
            member = self._line(child, room - 2)
            if member is None:
                return None
            members.append(self._label(child) + member)
        line = "{ " + ", ".join(members) + " }" if opener == "{" else "[" + ", ".join(members) + "]"
        return line if display_width(line) <= room else None

    def _always_breaks(self, node: Node) -> bool:
        children = list(node.children.values())
        openers = {self._opener(child) for child in children}
        if self._opener(node) == "{":
            opening = self._text[node.span.start : (children[0].key or children[0].span).start]
            return "\n" in opening or any(self._blank_lines(children))
        if openers <= set("-0123456789"):
            return any(self._blank_lines(children))
        return len(children) > 1 and len(openers) == 1 and all(len(child.children) > 1 for child in children)

    def _blank_lines(self, children: list[Node]) -> list[bool]:
        """Whether an empty line stands between each member and the next."""
        gaps = ((one.span.end, (other.key or other.span).start) for one, other in pairwise(children))
        return [bool(_BLANK_LINE.search(self._text, *gap)) for gap in gaps]

    def _opener(self, node: Node) -> str:
        return self._text[node.span.start]

    def _label(self, node: Node) -> str:
        return f"{node.key.of(self._text)}: " if node.key else ""
