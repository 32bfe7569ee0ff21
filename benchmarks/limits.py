"""Run a command on the worst files that we can think of, capped at 1 GB, and exit 1 if one takes too long.

Each is tried at its full size and at a quarter of it, so that time which grows too fast shows.
"""

import argparse
import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from hostile import BELOW_THE_LIMITS, PAST_THE_LIMITS, Project
from timing import TOOLS, print_row, require

_LINT = TOOLS["harness-lint"]
_BROKE = re.compile(rb"bug in harness-lint|out of memory|Traceback")
_MEMORY = 1_000_000_000
_SECONDS_TO_REFUSE = 10
_SECONDS_TO_WAIT = 60
_MOST_GROWTH = 7
"""Four times the input takes four times as long, or with quadratic work sixteen."""
_TOO_SHORT_TO_TELL = 1.5


class Outcome(NamedTuple):
    seconds: float
    codes: list[str]
    trouble: str = ""


def _cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))


def _run(command: list[str], files: Project) -> Outcome:
    with tempfile.TemporaryDirectory() as root:
        _write(Path(root), files)
        start = time.perf_counter()
        try:
            done = subprocess.run(
                command, cwd=root, capture_output=True, preexec_fn=_cap, timeout=_SECONDS_TO_WAIT, check=False
            )
        except subprocess.TimeoutExpired:
            return Outcome(_SECONDS_TO_WAIT, [], "it did not end")
        seconds = time.perf_counter() - start
    # Other commands than the lint may refuse to go on, with exit 2.
    is_a_lint = command[: len(_LINT)] == _LINT
    if done.returncode not in (0, 1, 1 if is_a_lint else 2) or _BROKE.search(done.stderr):
        return Outcome(seconds, [], f"exit {done.returncode}: {done.stderr[-200:]!r}")
    findings = json.loads(done.stdout)["findings"] if is_a_lint else []
    return Outcome(seconds, [finding["code"] for finding in findings])


def _write(root: Path, files: Mapping[str, str | int]) -> None:
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        with (root / path).open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else b"Text.\n" * 2000)
            file.truncate(None if isinstance(content, str) else content)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a part of the names of those to try")
    parser.add_argument("--fix", action="store_true", help="make every fix, too")
    parser.add_argument("--command", help='another than the lint, such as "sync --diff"')
    parser.add_argument("--shrink", type=int, default=1, help="try only this part of each full size")
    options = parser.parse_args()
    require("harness-lint")
    lint = [*_LINT, "--fix", "--unsafe-fixes"] if options.fix else _LINT
    command = ["harness-lint", *options.command.split()] if options.command else lint
    troubles = []
    print_row("input", "seconds", "at a quarter", "findings", "trouble", is_heading=True)
    for name, make in PAST_THE_LIMITS.items():
        if options.only in name:
            whole = _run(command, make())
            is_refused = (
                options.command or "FILE_TOO_LARGE" in whole.codes
            ) and whole.seconds < _SECONDS_TO_REFUSE
            troubles.append(whole.trouble or "no quick refusal" * (not is_refused))
            print_row(name, f"{whole.seconds:.1f}", "", len(whole.codes), troubles[-1])
    for name, make_part in BELOW_THE_LIMITS.items():
        if options.only in name:
            quarter = _run(command, make_part(4 * options.shrink))
            whole = quarter if quarter.trouble else _run(command, make_part(options.shrink))
            is_linear = whole.seconds < max(_MOST_GROWTH * quarter.seconds, _TOO_SHORT_TO_TELL)
            troubles.append(whole.trouble or "not linear" * (not is_linear))
            print_row(name, f"{whole.seconds:.1f}", f"{quarter.seconds:.1f}", len(whole.codes), troubles[-1])
    return int(any(troubles))


if __name__ == "__main__":
    sys.exit(main())
