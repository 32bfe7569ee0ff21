"""Time each command at one size and at ten times that, and exit 1 if one grows faster than its input."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from repositories import commit, write_harness_files, write_large_configs, write_one_project
from timing import Job, Timing, in_turns, print_row, require

_MOST_TIMES = 11
_MOST_MEGABYTES = 300
_SHAPES = {"projects": write_harness_files, "one-project": write_one_project, "configs": write_large_configs}
_SYNC = '[sync]\nfrom = "claude-code"\nto = ["codex", "gemini"]\n'


class Case(NamedTuple):
    arguments: str
    prepare: Callable[[Path], object] = lambda folder: None


def _run(arguments: str, folder: Path) -> bytes:
    return subprocess.run(["harness-lint", *arguments.split()], cwd=folder, capture_output=True).stdout


def _edit_each_file(folder: Path) -> None:
    for path in (each for each in folder.rglob("*.*") if each.is_file() and ".git" not in each.parts):
        path.write_bytes(path.read_bytes().replace(b"Then", b"Next").replace(b"1.2.3", b"1.2.4"))


def _ask_for_a_sync(folder: Path) -> None:
    (folder / ".harness-lint.toml").write_text(_SYNC)


def _sync(folder: Path) -> None:
    _ask_for_a_sync(folder)
    _run("sync", folder)


def _import(folder: Path) -> None:
    (folder / "manifests").write_bytes(_run("import --from claude-code", folder))


_CASES = {
    "check": Case("--format json"),
    "check --format markdown": Case("--format markdown"),
    "check --staged-changes": Case("--staged-changes"),
    "check --fix": Case("--fix --unsafe-fixes"),
    "check, with a baseline": Case("check", lambda folder: _run("baseline", folder)),
    "check, with pins": Case("check", lambda folder: _run("pin", folder)),
    "check, with a sync": Case("check", _sync),
    "baseline": Case("baseline"),
    "explain": Case("explain AGENTS.md"),
    "init": Case("init --agent-hook --repo https://example.com/harness-lint.git --rev v1"),
    "context": Case("context --harness claude-code"),
    "pin": Case("pin"),
    "review": Case("review"),
    "review --base": Case("review --base HEAD", _edit_each_file),
    "matrix": Case("matrix"),
    "convert": Case("convert --from claude-code --to gemini --write"),
    "sync, the first": Case("sync", _ask_for_a_sync),
    "sync, with no change": Case("sync", _sync),
    "import": Case("import --from claude-code"),
    "export": Case("export --to claude-code manifests", _import),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=40, help="the smaller number of files, or of entries")
    parser.add_argument("--shape", choices=_SHAPES, default="projects")
    parser.add_argument("--only", nargs="+", choices=_CASES, default=list(_CASES), metavar="COMMAND")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    require("harness-lint")

    sizes, is_met = (options.size, 10 * options.size), True
    print_row("command", *(f"{size:,}" for size in sizes), "times", is_heading=True)
    with tempfile.TemporaryDirectory() as scratch:
        originals = [commit(_SHAPES[options.shape](Path(scratch, str(size)), size)) for size in sizes]
        for name in options.only:
            small, large = _timed(_CASES[name], originals, options.runs)
            times = large.seconds / small.seconds
            is_met &= times <= _MOST_TIMES and large.megabytes < _MOST_MEGABYTES
            print_row(name, small, large, f"{times:.1f}")
    return int(not is_met)


def _timed(case: Case, originals: Sequence[Path], runs: int) -> list[Timing]:
    """Each run gets a fresh copy, since some commands write."""
    jobs = {}
    for original in originals:
        prepared, copy = original.with_suffix(".prepared"), original.with_suffix(".copy")
        _copy(original, prepared)
        case.prepare(prepared)
        command = ["harness-lint", *case.arguments.split()]
        jobs[original] = Job(command, copy, before=partial(_copy, prepared, copy))
    return list(in_turns(jobs, runs).values())


def _copy(source: Path, target: Path) -> None:
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(source, target)


if __name__ == "__main__":
    sys.exit(main())
