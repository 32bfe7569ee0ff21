"""Escape users' text for Markdown, so that it shows literally, fits a table's cell and can be read back."""

from harness_lint.syntax.control_characters import CONTROL_CHARACTER
from harness_lint.syntax.json_canonical import unicode_escape
from harness_lint.syntax.regex import regex

LINE_BREAK = "↵"
_SPECIAL = regex(rf"[\\`*_\[\]<|~&{LINE_BREAK}]")


def escape(text: str) -> str:
    """A backslash before each special character, a line break as ↵, and a control character as `\\u001b`."""
    plain = _SPECIAL.sub(r"\\\g<0>", text).replace("\n", LINE_BREAK)
    return CONTROL_CHARACTER.sub(unicode_escape, plain)
