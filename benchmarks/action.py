"""Time the Action's whole step, for checkouts of harness-lint side by side, with pip's cache off."""

import argparse
import os
import tempfile
from pathlib import Path

from timing import TOOLS, Job, in_turns, print_row, require


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="the one to lint")
    parser.add_argument("checkouts", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    require("harness-lint")

    with tempfile.TemporaryDirectory() as scratch:
        files = {name: f"{scratch}/{name}" for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
        os.environ.update(files, RUNNER_TEMP=scratch, PIP_NO_CACHE_DIR="1")
        jobs = {"the lint alone": Job(TOOLS["harness-lint"], options.repository)}
        for each in map(Path.resolve, options.checkouts):
            step = ["env", f"GITHUB_ACTION_PATH={each}", "bash", f"{each}/scripts/action"]
            jobs[each.name] = Job(step, options.repository)
        timings = in_turns(jobs, options.runs)
    print_row("run", "median (range), peak memory", is_heading=True)
    for name, timing in timings.items():
        print_row(name, timing)


if __name__ == "__main__":
    main()
