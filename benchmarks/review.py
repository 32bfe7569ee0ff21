"""Time a review beside a lint of the same checkout, and exit 1 if it takes more than twice as long."""

import argparse
import sys
from pathlib import Path

from timing import TOOLS, Job, in_turns, print_row, require

_MOST_TIMES_A_LINT = 2


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="a clone with its history")
    parser.add_argument("base", help="the revision to compare with")
    parser.add_argument("--runs", type=int, default=11)
    options = parser.parse_args()
    require("harness-lint")

    commands = {"lint": TOOLS["harness-lint"], "review": ["harness-lint", "review", "--base", options.base]}
    timings = in_turns({name: Job(each, options.repository) for name, each in commands.items()}, options.runs)
    print_row("run", "median (range), peak memory", is_heading=True)
    for name, timing in timings.items():
        print_row(name, timing)
    ratio = timings["review"].seconds / timings["lint"].seconds
    print(f"\nA review takes {ratio:.1f} times as long as a lint.")
    return int(ratio > _MOST_TIMES_A_LINT)


if __name__ == "__main__":
    sys.exit(main())
