"""Compare a text with one that an earlier release masked, which hid a little more or a little less."""

from harness_lint.secrets.masking import MASK, tag_of
from harness_lint.syntax.regex import regex

_MASK = regex(r"(\*{8}|\[masked [0-9a-f]{4}\])")


def differ_only_in_masks(one: str, other: str) -> bool:
    lines, others = one.split("\n"), other.split("\n")
    pairs = zip(lines, others, strict=False)
    return len(lines) == len(others) and all(a == b or _hides(a, b) or _hides(b, a) for a, b in pairs)


def _hides(masked: str, line: str) -> bool:
    """Whether each mask in `masked` can stand for what the line has in its place."""
    start, *rest = _MASK.split(masked)
    if not line.startswith(start):
        return False
    line = line.removeprefix(start)
    for index in range(0, len(rest), 2):
        mask, after = rest[index : index + 2]
        end = len(line) - len(after) if index + 2 == len(rest) else line.find(after, _shortest_hidden(line))
        if end < 1 or not line.startswith(after, end) or not _stands_for(mask, line[:end]):
            return False
        line = line[end + len(after) :]
    return not line


def _shortest_hidden(line: str) -> int:
    return mask.end() if (mask := _MASK.match(line)) else 1


def _stands_for(mask: str, text: str) -> bool:
    """A tag shows by its hash what it hides. A secret's mask shows nothing, so it fits any other mask."""
    if mask in (text, tag_of(text)):
        return True
    return bool(_MASK.match(text)) and MASK in (mask, text) and " " not in _MASK.sub("", text)
