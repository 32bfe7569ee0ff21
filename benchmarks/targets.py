"""Measure harness-lint against its targets for speed, and exit 1 if it misses one."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from repositories import write_crowded_copy, write_harness_files
from timing import TOOLS, Job, Timing, in_turns, print_row, require

_OURS = TOOLS["harness-lint"]
_LIST_FILES = ["git", "ls-files", "-co", "--exclude-standard"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("usual", type=Path, help="a repository with some dozens of harness files")
    parser.add_argument("large", type=Path, help="one with hundreds")
    parser.add_argument("changed", help="one harness file of the large one, from its root")
    parser.add_argument("first_release", help="the command of an installed first release")
    parser.add_argument("--runs", type=int, default=11)
    options = parser.parse_args()
    require(*TOOLS)

    with tempfile.TemporaryDirectory() as scratch:
        crowded = write_crowded_copy(options.usual, Path(scratch, "crowded"), 200_000)
        configured = shutil.copytree(options.usual, Path(scratch, "configured"), symlinks=True)
        (configured / ".harness-lint.toml").write_text('ignore = ["HARNESS_DRIFT"]\n')
        first = [options.first_release, *_OURS[1:]]
        jobs = {
            "usual": Job(_OURS, options.usual),
            "usual, first release": Job(first, options.usual),
            "usual with a config": Job(_OURS, configured),
            "usual with a config, first release": Job(first, configured),
            "usual, agnix": Job(TOOLS["agnix"], options.usual),
            "usual, skillsaw": Job(TOOLS["skillsaw"], options.usual),
            "one file": Job([*_OURS, options.changed], options.large),
            "large": Job(_OURS, options.large),
            "large, first release": Job(first, options.large),
            "large, agnix": Job(TOOLS["agnix"], options.large),
            "large, skillsaw": Job(TOOLS["skillsaw"], options.large),
            "1,000 files": Job(_OURS, write_harness_files(Path(scratch, "thousand"), 1_000)),
            "10,000 files": Job(_OURS, write_harness_files(Path(scratch, "ten-thousand"), 10_000)),
            "crowded": Job(_OURS, crowded),
            "crowded, git": Job(_LIST_FILES, crowded),
        }
        timings = in_turns(jobs, options.runs)
    print_row("run", "median (range), peak memory", is_heading=True)
    for name, timing in timings.items():
        print_row(name, timing)
    print()
    return int(not _meets_all(timings))


def _meets_all(timings: dict[str, Timing]) -> bool:
    took = {name: timing.seconds for name, timing in timings.items()}
    at_least = {
        "usual: skillsaw's time over ours": (took["usual, skillsaw"] / took["usual"], 4),
        "large: skillsaw's time over ours": (took["large, skillsaw"] / took["large"], 10),
    }
    at_most = {
        **{
            f"{name}: our time over the first release's": (took[name] / took[f"{name}, first release"], 0.9)
            for name in ("usual", "usual with a config")
        },
        "large: our time over agnix's": (took["large"] / took["large, agnix"], 2.5),
        "one file of the large one, over the usual one": (took["one file"] / took["usual"], 1.5),
        "10,000 files over 1,000": (took["10,000 files"] / took["1,000 files"], 11),
        "10,000 files: peak MB": (timings["10,000 files"].megabytes, 300),
        "what 200,000 other files add, over git's time": (
            (took["crowded"] - took["usual"]) / took["crowded, git"],
            3,
        ),
    }
    rows = [(name, value, f"at least {limit}", value >= limit) for name, (value, limit) in at_least.items()]
    rows += [(name, value, f"at most {limit}", value <= limit) for name, (value, limit) in at_most.items()]
    print_row("figure", "measured", "target", "met", is_heading=True)
    for name, value, target, is_met in rows:
        print_row(name, f"{value:.2f}", target, "yes" if is_met else "NO")
    return all(is_met for *_, is_met in rows)


if __name__ == "__main__":
    sys.exit(main())
