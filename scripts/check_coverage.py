"""Fail unless the last `scripts/test --cov` ran every line of each source file."""

import ast
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from coverage import Coverage

CHECKOUT = Path(__file__).resolve().parents[1]
SOURCES = ("linter", "rules")
EXEMPT = {
    ("linter/harness_lint/__main__.py", None): "the tests run it in another process, which is not measured",
    ("linter/harness_lint/__main__.py", "run"): "the same",
    ("linter/harness_lint/__main__.py", "_main"): "the same",
    ("linter/harness_lint/__main__.py", "_is_a_hook_with_nothing_to_do"): "the same",
    ("linter/harness_lint/__main__.py", "_start_again_in_utf8"): "the same",
    ("linter/harness_lint/engine/parallel.py", "_answer_and_exit"): "the same",
    ("linter/harness_lint/syntax/document.py", "as_new_file"): "JSON and TOML override it; no other is asked",
}
"""By file and function, or with None its top level: the reason. An exemption that is not needed fails too."""

Place = tuple[str, str | None]


def missed_lines(checkout: Path) -> dict[Place, list[int]]:
    coverage = Coverage(data_file=checkout / ".coverage", config_file=False)
    coverage.load()
    coverage.clear_exclude()  # no comment can exempt a line
    coverage.exclude(r"^if TYPE_CHECKING:")
    missed: dict[Place, list[int]] = {}
    for path in sorted(path for folder in SOURCES for path in (checkout / folder).rglob("*.py")):
        name = path.relative_to(checkout).as_posix()
        *_, lines, _ = coverage.analysis2(str(path))
        for line in lines:
            missed.setdefault((name, _function_at(path, line)), []).append(line)
    return missed


def _function_at(path: Path, line: int) -> str | None:
    functions = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.FunctionDef))
    return next((each.name for each in functions if each.lineno < line <= (each.end_lineno or 0)), None)


def complaints(missed: Mapping[Place, list[int]], exempt: Mapping[Place, str]) -> Iterator[str]:
    for place, lines in missed.items():
        if place not in exempt:
            yield from (f"{place[0]}:{line} is never run" for line in lines)
    yield from (f"{path} needs no such exemption" for path, name in exempt if (path, name) not in missed)


if __name__ == "__main__":
    sys.exit("\n".join(complaints(missed_lines(CHECKOUT), EXEMPT)) or 0)
