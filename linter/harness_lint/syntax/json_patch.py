"""Change the value of a JSON text in place, so that its comments and layout stay."""

import re
from typing import NamedTuple

from harness_lint.syntax.document import Node
from harness_lint.syntax.json_canonical import INDENT, canonical, indent_of
from harness_lint.syntax.regex import regex
from harness_lint.syntax.text import newline_of
from harness_lint.syntax.values import Value, items, origins_of, same

# A member that a later duplicate overrides may lie between two others. Only its comments are kept.
_TRIVIA = regex(r'"(?:[^"\\]|\\.)*"|(//[^\r\n]*|/\*.*?\*/|\r?\n|[\s,])', re.DOTALL)


class _Gap(NamedTuple):
    """The text between two members, without the comma."""

    trailing: str
    """The rest of the earlier member's line, which moves with that member."""
    leading: str
    has_comma: bool


def patch(text: str, node: Node, old: Value, new: Value) -> str:
    """Return the text to put in place of the node."""
    return _patched(text, node, old, new, indent_of(text) or INDENT)


def _patched(text: str, node: Node, old: Value, new: Value, indent: str) -> str:
    if same(old, new):
        return node.span.of(text)
    is_filled = bool(node.children) or (old in ({}, []) and "/" in node.span.of(text))  # if only by comments
    if not (is_filled and new and type(old) is type(new)):
        return canonical(new, _line_start(text, node.span.start), indent)

    children = sorted(node.children.items(), key=lambda pair: pair[1].span)
    starts = [(child.key or child.span).start for _, child in children] + [node.span.end - 1]
    ends = [node.span.start + 1] + [child.span.end for _, child in children]
    gaps = [_gap(text[end:start]) for end, start in zip(ends, starts, strict=True)]
    positions = {key: position for position, (key, _) in enumerate(children)}
    origins = origins_of(old, new)
    fresh_line = _line_start(text, node.span.start) + indent

    if not children:
        gaps = [_Gap(text[ends[0] : starts[0]].rstrip(), _line_start(text, node.span.start), has_comma=False)]
    parts = [text[node.span.start], gaps[0].trailing]
    for count, (key, value) in enumerate(items(new), start=1):
        comma = "," if count < len(new) or gaps[-1].has_comma else ""
        label = f"{canonical(key)}: " if isinstance(key, str) else ""
        if key not in origins:
            parts += [fresh_line, label, canonical(value, fresh_line, indent), comma]
            continue
        origin = origins[key]
        position, child = positions[origin], node.children[origin]
        if origin == key:
            label = text[starts[position] : child.span.start]
        leading = _after(parts[-1], gaps[position].leading, fresh_line)
        member = label + _patched(text, child, old[origin], value, indent)
        parts += [leading, member, comma, gaps[position + 1].trailing]
    closing = _after(parts[-1], gaps[-1].leading, _line_start(text, node.span.start))
    return "".join([*parts, closing, text[node.span.end - 1]])


def _gap(text: str) -> _Gap:
    tokens = list(filter(None, _TRIVIA.findall(text)))
    kept = [token for token in tokens if token != ","]
    split = next((index for index, token in enumerate(kept) if token in ("\n", "\r\n")), 0)
    return _Gap("".join(kept[:split]), "".join(kept[split:]), has_comma="," in tokens)


def _after(previous: str, leading: str, fresh_line: str) -> str:
    """Return the text before a member, on a new line if a line comment would swallow it."""
    if "//" in previous and not leading.startswith(("\n", "\r")):
        return fresh_line + leading.lstrip()
    return leading


def _line_start(text: str, offset: int) -> str:
    """A line break, and the indent of the line that holds the offset."""
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    return newline_of(text) + line[: len(line) - len(line.lstrip(" \t"))]
