"""Show where the time of a lint goes. Run it with the Python that has harness-lint."""

import argparse
import statistics
import subprocess
import sys
import time
from itertools import pairwise

from timing import print_row

_PHASES = (
    "starting Python",
    "importing the standard modules",
    "importing our modules",
    "listing the files, and finding each harness's",
    "following references",
    "parsing, the round trip and the rules",
    "the report",
)
# It prints the time at the end of each phase.
_LINT = """
import gc, sys, time
gc.disable()
note = lambda: print(time.time(), file=sys.stderr)
note()
import dataclasses, hashlib, json, pathlib, pkgutil, subprocess, typing
note()
from harness_lint.cli.main import main
from harness_lint.engine import lint
note()
gather, check = lint.gather_files, lint.map_on_cores
lint.gather_files = lambda *given: (note(), gather(*given))[1]
lint.map_on_cores = lambda *given: (note(), check(*given), note())[1]
main(["--format", "json"])
note()
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--runs", type=int, default=21)
    options = parser.parse_args()

    runs = []
    for _ in range(options.runs):
        start = time.time()
        done = subprocess.run(
            [sys.executable, "-I", "-c", _LINT], cwd=options.folder, capture_output=True, check=True
        )
        runs.append([end - begin for begin, end in pairwise([start, *map(float, done.stderr.split())])])
    print_row("phase", "median", is_heading=True)
    for phase, seconds in zip(_PHASES, zip(*runs, strict=True), strict=True):
        print_row(phase, f"{1000 * statistics.median(seconds):.0f} ms")


if __name__ == "__main__":
    main()
