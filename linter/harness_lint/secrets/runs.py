"""Find long runs of certain characters, many times faster than a regular expression does."""

from collections.abc import Iterator
from functools import lru_cache

from harness_lint.syntax.text import Span


@lru_cache(maxsize=1)  # each search of a text asks
def one_byte_each(text: str) -> bytes:
    """Encode the text with `?` for each character that is not ASCII, so that its offsets stay the same."""
    return text.encode("ascii", "replace")


class Runs:
    """Finds runs of ASCII letters, digits and some symbols that have at least a given length."""

    def __init__(self, symbols: str, shortest: int) -> None:
        each_byte = (bytes([number]) for number in range(256))
        self._to_marks = b"".join(
            b"#" if each.isalnum() or each in symbols.encode() else b" " for each in each_byte
        )
        self._shortest = b"#" * shortest

    def spans_in(self, text: str) -> Iterator[Span]:
        if len(text) < len(self._shortest):
            return
        marks = one_byte_each(text).translate(self._to_marks) + b" "
        end = 0
        while (start := marks.find(self._shortest, end)) >= 0:
            end = marks.index(b" ", start)
            yield Span(start, end)
