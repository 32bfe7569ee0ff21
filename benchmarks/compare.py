"""Time whole runs of several commands in several folders, and print a Markdown table. POSIX only.

The commands take turns, so that a busy moment of the machine falls on all of them alike.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path

_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def measure(command: list[str], folder: Path) -> tuple[float, int]:
    """The seconds and the peak memory of one run."""
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{command[0]} broke in {folder}: exit {process.returncode}")
    return seconds, usage.ru_maxrss * _BYTES_PER_RSS_UNIT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument(
        "--command", action="append", required=True, type=shlex.split, help="one for each tool"
    )
    parser.add_argument("--runs", type=int, default=11)
    options = parser.parse_args()

    print("| folder | command | median | range | peak memory |\n|---|---|---|---|---|")
    for folder in options.folders:
        _warm_up, *rounds = (
            [measure(each, folder) for each in options.command] for _ in range(options.runs + 1)
        )
        for command, runs in zip(options.command, zip(*rounds, strict=True), strict=True):
            seconds, memory = zip(*runs, strict=True)
            times = f"{statistics.median(seconds):.2f} s | {min(seconds):.2f} to {max(seconds):.2f} s"
            print(f"| {folder.name} | {Path(command[0]).name} | {times} | {max(memory) / 1e6:.0f} MB |")


if __name__ == "__main__":
    main()
