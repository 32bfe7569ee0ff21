"""Keep users' text as text on a terminal, and in the log of a CI job."""

from collections.abc import Callable

from harness_lint.syntax.control_characters import CONTROL_CHARACTER, escaped_lines
from harness_lint.syntax.regex import regex

# A GitHub runner obeys a line that starts with `::`, and one that has `##[` anywhere.
_COMMAND = regex(r"\A(\s*:)(?=:)|(##)(?=\[)")

DIFF_COLOURS = {"-": "31", "+": "32"}

Paint = Callable[[str, str], str]


def painter(*, colour: bool) -> Paint:
    """Return a function that gives a text a style, such as "1" for bold, if colour is wanted."""
    return lambda style, text: f"\x1b[{style}m{text}\x1b[0m" if colour else text


def printable(text: str, tab: str = "    ") -> str:
    shown = CONTROL_CHARACTER.sub(lambda match: ascii(match[0])[1:-1], text.replace("\t", tab))
    may_be_a_command = "::" in shown or "##[" in shown
    return _COMMAND.sub(lambda match: match[0] + "\\", shown) if may_be_a_command else shown


def printable_json(text: str) -> str:
    """Replace control characters and CI commands with JSON escapes.

    They can only occur in strings, so the meaning stays.
    """
    return escaped_lines(text).replace("##[", "##\\u005b")
