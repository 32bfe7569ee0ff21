"""Time the agent hook beside Python's own start, and exit 1 if it takes over three times as long."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from timing import Job, in_turns, print_row, require

_MOST_TIMES_PYTHON = 3


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Run it with the Python that has harness-lint."
    )
    parser.add_argument("repository", type=Path)
    parser.add_argument("source_file", help="a file that no harness loads")
    parser.add_argument("harness_file")
    parser.add_argument("--runs", type=int, default=41)
    options = parser.parse_args()
    require("harness-lint")

    root = options.repository.resolve()
    jobs = {"bare Python": Job([sys.executable, "-c", "pass"], root)}
    with tempfile.TemporaryDirectory() as folder:
        for number, name in enumerate((options.source_file, options.harness_file)):
            edit = {
                "cwd": str(root),
                "tool_name": "Edit",
                "tool_input": {"file_path": str((root / name).resolve(True))},
            }
            (stdin := Path(folder, str(number))).write_text(json.dumps(edit))
            jobs[name] = Job(["harness-lint", "agent-hook", "--harness", "claude-code"], root, stdin)
        timings = in_turns(jobs, options.runs)
    ratios = {name: timing.seconds / timings["bare Python"].seconds for name, timing in timings.items()}
    print_row("run", "median", "times bare Python", is_heading=True)
    for name, timing in timings.items():
        print_row(name, f"{1000 * timing.seconds:.0f} ms", f"{ratios[name]:.1f}")
    return int(ratios[options.source_file] > _MOST_TIMES_PYTHON)


if __name__ == "__main__":
    sys.exit(main())
