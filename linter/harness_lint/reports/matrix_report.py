"""The matrix as text, as Markdown and as JSON."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from harness_lint.harnesses import HARNESSES
from harness_lint.matrix.cells import Cell
from harness_lint.matrix.table import Matrix, Row
from harness_lint.reports.grid import Cells, grid
from harness_lint.reports.json_report import json_text
from harness_lint.reports.markdown_text import escape
from harness_lint.reports.terminal import printable
from harness_lint.syntax.values import Table

FORMAT = "harness-lint-matrix/1"
_LONGEST_COMMAND = 100
_NO_HARNESS = "No harness is in use. If one is, name it under `harnesses` in the config.\n"


def matrix_as_text(matrix: Matrix, width: int | None) -> str:
    def table(rows: Sequence[Cells]) -> Iterable[str]:
        return grid([[list(map(printable, cell)) for cell in row] for row in rows], width)

    # Wrapping may have moved a user's text to the start of a line.
    return "".join(printable(line) + "\n" for line in _lines(matrix, "", table, printable)) or _NO_HARNESS


def matrix_as_markdown(matrix: Matrix) -> str:
    def table(rows: Sequence[Cells]) -> Iterable[str]:
        texts = [["<br>".join(escape(line.strip()) for line in cell) for cell in row] for row in rows]
        return (f"| {' | '.join(row)} |" for row in (texts[0], ["---"] * len(texts[0]), *texts[1:]))

    return "".join(line + "\n" for line in _lines(matrix, "## ", table, escape)) or _NO_HARNESS


def matrix_as_json(matrix: Matrix) -> str:
    return json_text(
        {
            "format": FORMAT,
            "harnesses": [harness.id for harness in matrix.harnesses],
            "hooks": list(map(_row_data, matrix.hooks)),
            "neverFired": list(map(_cell_data, matrix.never_fired)),
            "servers": list(map(_row_data, matrix.servers)),
            "skills": list(map(_row_data, matrix.skills)),
            "unread": matrix.unread,
        }
    )


def _lines(
    matrix: Matrix,
    mark: str,
    table: Callable[[Sequence[Cells]], Iterable[str]],
    as_text: Callable[[str], str],
) -> list[str]:
    def tabled(corner: str, rows: Sequence[Row]) -> list[str]:
        heading = [[corner], *([harness.title] for harness in matrix.harnesses)]
        body = [[[row.title], *map(_cell_lines, row.cells.values())] for row in rows]
        return list(table([heading, *body])) if rows else ["None."]

    never = [
        f"{HARNESSES[cell.harness].title}, {cell.name}: {', '.join(map(str.strip, _described(cell)))}"
        for cell in matrix.never_fired
    ]
    sections = {
        "Hooks": tabled("event", matrix.hooks),
        "Hooks on events that never fire": [f"- {as_text(line)}" for line in never],
        "MCP servers": tabled("server", matrix.servers),
        "Skills": tabled("skill", matrix.skills),
        "Not in these tables, since they are code or do not parse": [
            f"- {as_text(each)}" for each in matrix.unread
        ],
    }
    shown = (
        ("", mark + title, "", *lines) for title, lines in sections.items() if lines and matrix.harnesses
    )
    return [line for lines in shown for line in lines][1:]


def _cell_lines(cells: Sequence[Cell] | None) -> list[str]:
    return (
        ["no such event"] if cells is None else [line for cell in cells for line in _described(cell)] or ["-"]
    )


def _described(cell: Cell) -> Iterator[str]:
    """Return the lines of a cell: first what it runs, then the details."""
    runs = " ".join(cell.runs.split())
    marks = [*["switched off"] * cell.is_off, *["differs (HARNESS_DRIFT)"] * cell.differs, *cell.errors]
    first, *rest = filter(
        None,
        [
            runs if len(runs) <= _LONGEST_COMMAND else runs[:_LONGEST_COMMAND] + "...",
            cell.matcher and f"on {cell.matcher}",
            f"{cell.path}:{cell.line}",
            f"! {', '.join(marks)}" if marks else "",
        ],
    )
    yield first
    yield from (f"  {line}" for line in rest)


def _row_data(row: Row) -> Table:
    cells = {
        harness: None if own is None else list(map(_cell_data, own)) for harness, own in row.cells.items()
    }
    return {"name": row.title, "cells": cells}


def _cell_data(cell: Cell) -> Table:
    return {
        "harness": cell.harness,
        "name": cell.name,
        "path": cell.path,
        "line": cell.line,
        "runs": cell.runs or None,
        "matcher": cell.matcher or None,
        "off": cell.is_off,
        "differs": cell.differs,
        "errors": list(cell.errors),
    }
