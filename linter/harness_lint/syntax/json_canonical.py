"""Canonical JSON: what `JSON.stringify` writes with two spaces, but with each number as it was spelt."""

import json
import re
from json.encoder import encode_basestring

from harness_lint.syntax.regex import regex
from harness_lint.syntax.values import NumberWithText, Value

INDENT = "  "
_LONE_SURROGATE = regex(r"[\ud800-\udfff]")
_ESCAPE = regex(r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[0-9a-fA-F]{4}|\\u[0-9a-fA-F]{4}")
# Controls, unusual spaces, marks of direction, joiners, fillers, variation selectors and tags.
_INVISIBLE = regex(
    r"[\x7f-\xa0\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2000-\u200f\u2028-\u202f\u205f-\u206f"
    r"\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffb\U000e0000-\U000e0fff]"
)
_LEVELS = regex(r"(?m)^ +")
_FIRST_INDENT = regex(r"\n( {1,8}|\t)\S")
_ENCODER = json.JSONEncoder(ensure_ascii=False)


def canonical(value: Value, newline: str = "\n", indent: str = INDENT) -> str:
    """The value's text, with no final line break. `newline` may carry the indent to start from."""
    text = _spelt(value, newline, indent)
    return text if text.isascii() else _LONE_SURROGATE.sub(unicode_escape, text)


def _spelt(value: Value, newline: str, indent: str) -> str:
    if isinstance(value, str):
        return encode_basestring(value)
    inner = newline + indent
    if isinstance(value, dict) and value:
        members = [
            f"{inner}{encode_basestring(key)}: {_spelt(child, inner, indent)}" for key, child in value.items()
        ]
        return "{" + ",".join(members) + newline + "}"
    if isinstance(value, list) and value:
        return "[" + ",".join([inner + _spelt(child, inner, indent) for child in value]) + newline + "]"
    if isinstance(value, NumberWithText):
        return value.spelling
    return str(value) if type(value) is int else _ENCODER.encode(value)


def unicode_escape(match: re.Match[str]) -> str:
    """One matched character as JSON escapes it: `\\u001b`."""
    code = ord(match[0])
    return f"\\u{code:04x}" if code <= 0xFFFF else json.dumps(match[0])[1:-1]


def with_escapes_of(original: str, text: str) -> str:
    """Escape each invisible character that the original text has as an escape, so that it stays in sight."""
    if "\\u" not in original:
        return text
    escaped = set(json.loads(f'"{" ".join(_ESCAPE.findall(original))}"'))
    return _INVISIBLE.sub(lambda found: unicode_escape(found) if found[0] in escaped else found[0], text)


def reindented(text: str, indent: str) -> str:
    """Give another indent to a text that has two spaces for each level."""
    return (
        text if indent == INDENT else _LEVELS.sub(lambda found: indent * (len(found[0]) // len(INDENT)), text)
    )


def indent_of(text: str) -> str | None:
    """Return the indent of the first line that has one."""
    found = _FIRST_INDENT.search(text)
    return found[1] if found else None
