"""A table of plain text, whose cells may have several lines."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from harness_lint.syntax.text import display_width

Cells = Sequence[Sequence[str]]
_BETWEEN = " | "
_NARROWEST = 16


def grid(rows: Sequence[Cells], width: int | None) -> Iterator[str]:
    """Lay out a table whose first row is the heading.

    Given a width, the widest columns are wrapped until all fit.
    """
    widths = _widths(rows)
    if width:
        room = width - len(_BETWEEN) * (len(widths) - 1)
        cap = next(
            (cap for cap in range(max(widths), _NARROWEST, -1) if sum(min(cap, w) for w in widths) <= room),
            _NARROWEST,
        )
        rows = [[_wrapped(cell, cap) for cell in row] for row in rows]
        widths = _widths(rows)
    heights = [max(map(len, row)) for row in rows]
    for index, row in enumerate(rows):
        if index == 1 or (index and max(heights[index - 1 : index + 1]) > 1):
            yield "-+-".join("-" * each for each in widths)
        for texts in zip_longest(*row, fillvalue=""):
            padded = (
                text + " " * (each - display_width(text)) for text, each in zip(texts, widths, strict=True)
            )
            yield _BETWEEN.join(padded).rstrip()


def _widths(rows: Sequence[Cells]) -> list[int]:
    columns = zip(*rows, strict=True)
    return [max(display_width(line) for cell in column for line in cell) for column in columns]


def _wrapped(cell: Sequence[str], width: int) -> list[str]:
    return [
        part
        for line in cell
        for part in textwrap.wrap(line, width, subsequent_indent="  ", break_on_hyphens=False)
    ]
