"""Mask users' text for `context`, the pins and the matrix, in the same way in every checkout."""

import json
import math
from collections.abc import Iterator
from itertools import accumulate

from harness_lint.secrets.masking import MaskedText, mask_found
from harness_lint.secrets.names import credential_kind
from harness_lint.syntax.control_characters import CONTROL_CHARACTER, escaped_lines
from harness_lint.syntax.json_canonical import unicode_escape
from harness_lint.syntax.text import Lines, Span, with_lf
from harness_lint.syntax.values import Value

# A pin nests a value deeper than its source did, and must still parse.
_DEEPEST = 50


class Quoter:
    """Masks texts, and searches each one only once however many harnesses load it."""

    def __init__(self) -> None:
        self._masked: dict[tuple[str, str], MaskedText] = {}

    def prose(self, text: str, span: Span | None = None, beside: str = "") -> str:
        """Return a masked part of a text that has LF line breaks.

        Secrets found in `beside` are masked too.
        """
        masked, (start, end) = self._mask(text, beside), span or Span(0, len(text))
        lines = (line.shifted(start) for line in Lines(text[start:end]))
        return escaped_lines("\n".join(masked.quote(line, tags=True).rstrip() for line in lines)).rstrip("\n")

    def value(self, value: Value, beside: str) -> Value:
        """Return a value in a form that JSON can hold, with its strings masked.

        `beside` is the text of its file.
        """
        # The strings are laid out as in JSON but without escapes, so that no mask can end inside an escape.
        pieces = list(_laid_out(value := _as_json(value)))
        masked = self._mask("".join(pieces), beside)
        ends = list(accumulate(map(len, pieces)))
        spans = (Span(ends[index - 1], ends[index]) for index in range(1, len(pieces), 2))
        return _rebuilt(value, (masked.quote(span, tags=True) for span in spans))

    def _mask(self, text: str, beside: str) -> MaskedText:
        if (text, beside) not in self._masked:
            earlier = self._mask(beside, "") if beside else None
            self._masked[text, beside] = MaskedText(text, earlier=earlier)
        return self._masked[text, beside]


def _as_json(value: Value, key: str = "", depth: int = 0) -> Value:
    if isinstance(value, dict | list) and depth == _DEEPEST:
        return json.dumps(value, default=str)
    if isinstance(value, dict):
        return {name: _as_json(child, name, depth + 1) for name, child in value.items()}
    if isinstance(value, list):
        return [_as_json(child, key, depth + 1) for child in value]
    if isinstance(value, str):
        return with_lf(value)
    if isinstance(value, bool) or value is None:
        return value
    is_a_number = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    return value if is_a_number and not credential_kind(key) else str(value)  # only strings are masked


def _laid_out(value: Value, lead: str = "") -> Iterator[str]:
    """Yield, in turn, the punctuation before a key or a string, and then that key or string."""
    if isinstance(value, str):
        yield from (lead, value)
    elif isinstance(value, dict):
        for key, child in value.items():
            yield from ('",\n"', key)
            yield from _laid_out(child, '": "')
    elif isinstance(value, list):
        for index, child in enumerate(value):
            yield from _laid_out(child, '",\n"' if index else lead)


def _rebuilt(value: Value, texts: Iterator[str]) -> Value:
    if isinstance(value, dict):
        return {next(texts): _rebuilt(child, texts) for child in value.values()}
    if isinstance(value, list):
        return [_rebuilt(child, texts) for child in value]
    return next(texts) if isinstance(value, str) else value


def safe_name(name: str) -> str:
    """Mask a name or a path, and escape it so that it fits on one line between backticks."""
    return CONTROL_CHARACTER.sub(unicode_escape, mask_found(name)).replace("`", "\\u0060")


def in_backticks(name: str) -> str:
    return f"`{safe_name(name)}`"
