"""Measure what looking at git's history adds to a run, in made-up repositories with ever more commits."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import TOOLS, Job, in_turns, print_row, require

_FILES = 5000
_INSTRUCTIONS = "".join(f"Read `src/part{number}/module.py` first.\n" for number in range(50))


def _commit(*changes: str) -> str:
    return "commit refs/heads/main\ncommitter A <a@example.com> 0 +0000\ndata 0\n" + "".join(changes)


def _file(path: str, text: str) -> str:
    return f"M 644 inline {path}\ndata {len(text)}\n{text}\n"


def _history(commits: int) -> Iterator[str]:
    """Each commit edits a file. Late in the history, ten of the files that the instructions name move."""
    paths = [f"lib/part{number % 100}/file{number}.py" for number in range(_FILES)]
    named = (_file(f"src/part{number}/module.py", f"{number}\n") for number in range(50))
    yield _commit(_file("AGENTS.md", _INSTRUCTIONS), *named, *(_file(path, path) for path in paths))
    for age in range(commits - 1, 0, -1):
        move = f"R src/part{age // 9}/module.py src/part{age // 9}/main.py\n" * (age % 9 == 0 and age <= 90)
        yield _commit(_file(paths[age % _FILES], f"{age}\n"), move)


def _write_repository(folder: Path, commits: int) -> Path:
    subprocess.run(["git", "init", "--quiet", "--initial-branch", "main", folder], check=True)
    subprocess.run(
        ["git", "fast-import", "--quiet"], input="".join(_history(commits)).encode(), cwd=folder, check=True
    )
    subprocess.run(["git", "reset", "--quiet", "--hard"], cwd=folder, check=True)
    return folder


def main() -> None:
    require("harness-lint")
    with tempfile.TemporaryDirectory() as scratch:
        folders = {
            commits: _write_repository(Path(scratch, str(commits)), commits) for commits in (1, 500, 50_000)
        }
        timings = in_turns(
            {commits: Job(TOOLS["harness-lint"], each) for commits, each in folders.items()}, 11
        )
    print_row("commits", "median (range), peak memory", is_heading=True)
    for commits, timing in timings.items():
        print_row(f"{commits:,}", timing)


if __name__ == "__main__":
    main()
