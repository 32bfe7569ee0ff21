"""A diff that fits in a finding, or in an entry of a review."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from harness_lint.syntax.text import first_difference

_WIDTH = 120
_LEAD = 30
# The exact comparison can take quadratic time.
_MOST_COMPARED = 300


def first_changed_line(old: str, new: str) -> int:
    """Return the index, counted from 0, of the first line that differs."""
    return first_difference(old.split("\n"), new.split("\n"))


def unified(old: Sequence[str], new: Sequence[str], most_compared: int = _MOST_COMPARED) -> Iterator[str]:
    """Yield the lines that differ. A long line is shown from shortly before its first difference."""
    from difflib import SequenceMatcher

    start = first_difference(old, new)
    tail = first_difference(old[start:][::-1], new[start:][::-1])
    old, new = old[start : len(old) - tail], new[start : len(new) - tail]
    if (length := max(len(old), len(new))) > most_compared:
        blocks = [("replace", 0, len(old), 0, len(new))]
    else:
        blocks = list(SequenceMatcher(None, old, new, autojunk=length > _MOST_COMPARED).get_opcodes())
    for tag, old_start, old_end, new_start, new_end in blocks:
        pairs = list(zip_longest(old[old_start:old_end], new[new_start:new_end])) if tag != "equal" else []
        yield from ("-" + _from_the_change(line, other) for line, other in pairs if line is not None)
        yield from ("+" + _from_the_change(line, other) for other, line in pairs if line is not None)


def shortened(lines: Sequence[str], most: int = 8) -> tuple[str, ...]:
    kept = [line if len(line) <= _WIDTH else line[:_WIDTH] + "..." for line in lines[:most]]
    return (
        (*kept, f" ... and {len(lines) - len(kept):,} more lines") if len(lines) > len(kept) else tuple(kept)
    )


def _from_the_change(line: str, other: str | None) -> str:
    same = first_difference(line, other or "")
    return "..." + line[same - _LEAD :] if same > _WIDTH - 2 * _LEAD else line
