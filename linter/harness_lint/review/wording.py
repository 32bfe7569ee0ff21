"""Put a difference into words, find its line, and mask all that it quotes."""

import json
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import TypeAlias

from harness_lint.review.change import Change
from harness_lint.review.difference import Difference, Place
from harness_lint.secrets.quoting import Quoter, in_backticks, safe_name
from harness_lint.syntax.control_characters import escaped_lines
from harness_lint.syntax.document import Document
from harness_lint.syntax.faults import MAX_BYTES
from harness_lint.syntax.short_diff import first_changed_line, shortened, unified
from harness_lint.syntax.source import Source
from harness_lint.syntax.text import with_lf
from harness_lint.syntax.values import Value

_MOST_LINES_OF_A_FILE = 20
_MOST_LINES_COMPARED = 5000
_ONLY_MASKED = " (what differs is masked, or is layout)"


class Side:
    """One version of a file. It has no source if the file is absent."""

    def __init__(self, source: Source | None = None, document: Document | None = None) -> None:
        self.source, self._document = source, document

    @cached_property
    def text(self) -> str:
        """The text that may be quoted, with LF."""
        source = self.source
        return with_lf(source.text) if source and source.size <= MAX_BYTES and not source.is_binary else ""

    def line_of(self, place: Place) -> int:
        assert self.source
        if place.offset is not None:
            return self.source.line_at(place.offset)
        if place.keys and self._document:
            return self.source.line_at(self._document.key_span(place.keys).start)
        return 1


Found: TypeAlias = tuple[Difference, Side, Side]
"""A difference, with the old and the new version of its file."""


class Wording:
    def __init__(self, *, has_a_base: bool) -> None:
        self._has_a_base, self._quoter = has_a_base, Quoter()

    def of(self, difference: Difference, old: Side, new: Side) -> Change:
        effect, area, subject, was, now, verb, consequence = difference
        side, place = (old, was) if now.is_absent else (new, now)
        assert side.source
        both = _both_texts(old, new)
        if isinstance(place.value, Source):
            line = first_changed_line(old.text, new.text) + 1 if old.source and new.source else 1
            diff = self._diff_of_texts(old.text, new.text, both)
        else:
            line, diff = side.line_of(place), self._diff_of_values(was.value, now.value, both)
        if not verb and self._has_a_base:
            verb = "was added" if was.is_absent else "was removed" if now.is_absent else "was changed"
        message = ", ".join(filter(None, [f"{subject} {verb}".rstrip(" ,"), consequence]))
        path = safe_name(side.source.path)
        return Change(effect, area, path, line, side is old, self._masked_names(message, both), diff)

    def _masked_names(self, message: str, beside: str) -> str:
        parts = message.split("`")
        parts[1::2] = (in_backticks(self._quoter.value(name, beside)) for name in parts[1::2])
        return "".join(parts)

    def _diff_of_texts(self, old: str, new: str, beside: str) -> tuple[str, ...]:
        before, after = (
            self._quoter.prose(each, beside=beside).split("\n") if each else [] for each in (old, new)
        )
        lines = list(unified(before, after, _MOST_LINES_COMPARED))
        return shortened(lines, _MOST_LINES_OF_A_FILE) or (_ONLY_MASKED,) * bool(old and new)

    def _diff_of_values(self, old: Value, new: Value, beside: str) -> tuple[str, ...]:
        """No value is cut short, since the end of a long command may be what matters."""
        before, after = (
            [] if each in (None, {}) else list(_lines(self._quoter.value(each, beside)))
            for each in (old, new)
        )
        olds, news = set(before), set(after)
        lines = [" " + line for line in after if line in olds]
        lines += ["-" + line for line in before if line not in news]
        lines += ["+" + line for line in after if line not in olds]
        is_masked = olds == news and repr(old) != repr(new) and bool(lines)
        return (*lines, *[_ONLY_MASKED] * is_masked)


@lru_cache(maxsize=1)  # the changes of one file come in a row
def _both_texts(old: Side, new: Side) -> str:
    """A secret that only one version shows to be one is masked in the other too."""
    return f"{old.text}\n{new.text}"


def _lines(value: Value, name: str = "") -> Iterator[str]:
    """Show a table as one line for each value in it, such as `env.STAGE: test`."""
    if isinstance(value, dict) and value:
        for key, child in value.items():
            yield from _lines(child, f"{name}.{key}" if name else key)
    else:
        text = value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)
        yield from escaped_lines(f"{name}: {text}" if name else text).split("\n")
