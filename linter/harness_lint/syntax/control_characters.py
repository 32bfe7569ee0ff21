"""Escape the invisible characters that control a terminal or reorder text."""

from harness_lint.syntax.json_canonical import unicode_escape
from harness_lint.syntax.regex import regex

# Control characters, line separators, direction overrides, tags, and the remains of invalid UTF-8.
CONTROL_CHARACTER = regex(
    r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\U000e0000-\U000e007f\ud800-\udfff]"
)


def escaped_lines(text: str) -> str:
    """Replace each such character with its JSON escape, but keep the line breaks."""
    if text.replace("\n", "").isprintable():
        return text
    return "\n".join(CONTROL_CHARACTER.sub(unicode_escape, line) for line in text.split("\n"))
