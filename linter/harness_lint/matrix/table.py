"""The hooks, MCP servers and skills of a repository, with each harness's side by side."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from harness_lint.engine.findings import in_harness_order
from harness_lint.engine.lint import FileResult, Linter
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.matrix.cells import Cell, CellReader
from harness_lint.secrets.quoting import Quoter, safe_name
from harness_lint.spec.events import EventKind


class Row(NamedTuple):
    title: str
    cells: dict[str, list[Cell] | None]
    """The cells of each harness. None if the harness has no such event."""


class Matrix(NamedTuple):
    harnesses: Sequence[Harness]
    hooks: list[Row]
    never_fired: list[Cell]
    servers: list[Row]
    skills: list[Row]
    unread: list[str]
    """The files whose hooks, MCP servers or skills cannot be known: code, and files that do not parse."""


def matrix_of(linter: Linter) -> Matrix:
    harnesses = [HARNESSES[each] for each in in_harness_order(linter.project.in_use)]
    quoter = Quoter()
    readers = [
        CellReader(load, each, linter, quoter)
        for each in linter.file_results
        for load in each.file.used_loads
        if not load.search_path.published
    ]
    hooks = list(dict.fromkeys(cell for reader in readers for cell in reader.hooks()))
    extra = linter.job.config.extra_events
    fires = {cell: bool(cell.event) or cell.name in extra for cell in hooks}
    return Matrix(
        harnesses,
        list(_event_rows([cell for cell in hooks if fires[cell]], harnesses)),
        [cell for cell in hooks if not fires[cell]],
        _named_rows((cell for reader in readers for cell in reader.servers()), harnesses),
        _named_rows((cell for reader in readers for cell in reader.skills()), harnesses),
        [safe_name(each.file.path) for each in linter.file_results if _is_unread(each, harnesses)],
    )


def _event_rows(hooks: Sequence[Cell], harnesses: Sequence[Harness]) -> Iterator[Row]:
    """Yield a row for each shared event, then for each other event that has a hook."""
    events = {
        event_kind.value: {each.id: each.event_for(event_kind) for each in harnesses}
        for event_kind in EventKind
    }
    for cell in hooks:
        if not HARNESSES[cell.harness].events.get(cell.event):
            events.setdefault(cell.name, dict.fromkeys(each.id for each in harnesses))[cell.harness] = (
                cell.name
            )
    for title, names in events.items():
        own = [cell for cell in hooks if (cell.event or cell.name) == names[cell.harness]]
        yield Row(title, {harness: _of(harness, own) if name else None for harness, name in names.items()})


def _named_rows(cells: Iterable[Cell], harnesses: Sequence[Harness]) -> list[Row]:
    by_name: dict[str, list[Cell]] = {}
    for cell in dict.fromkeys(cells):
        by_name.setdefault(cell.name, []).append(cell)
    return [
        Row(name, {each.id: _of(each.id, by_name[name]) for each in harnesses}) for name in sorted(by_name)
    ]


def _of(harness: str, cells: Iterable[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.harness == harness]


def _is_unread(file_result: FileResult, harnesses: Sequence[Harness]) -> bool:
    file = file_result.file
    is_code = any(location.match(file.path) for each in harnesses for location in each.hook_code)
    return is_code or any(all(load.harness is not each for load in file.loads) for each, _ in file.faults)
