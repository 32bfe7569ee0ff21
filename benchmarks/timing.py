"""Time whole processes. POSIX only."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

TOOLS = {
    "harness-lint": ["harness-lint", "--format", "json"],
    "agnix": ["agnix", "--format", "json", "."],
    "skillsaw": ["skillsaw", "lint", "-v", "--no-custom-rules", "--format", "json", "."],
}
_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024

K = TypeVar("K")


class Job(NamedTuple):
    command: Sequence[str]
    folder: Path
    stdin: Path = Path(os.devnull)
    before: Callable[[], object] = lambda: None
    """What to do before each run. It is not timed."""


class Timing(NamedTuple):
    seconds: float
    """The median."""
    fastest: float
    slowest: float
    megabytes: float
    """The highest peak."""

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.fastest:.2f} to {self.slowest:.2f}), {self.megabytes:.0f} MB"


def require(*programs: str) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        sys.exit(f"not on PATH: {', '.join(missing)}")


def in_turns(jobs: Mapping[K, Job], runs: int) -> dict[K, Timing]:
    """After a warm-up. The jobs take turns, so that a busy moment of the machine falls on all alike."""
    _warm_up, *rounds = ([_once(job) for job in jobs.values()] for _ in range(runs + 1))
    timings = {}
    for key, own in zip(jobs, zip(*rounds, strict=True), strict=True):
        seconds, megabytes = zip(*own, strict=True)
        timings[key] = Timing(statistics.median(seconds), min(seconds), max(seconds), max(megabytes))
    return timings


def print_row(*cells: object, is_heading: bool = False) -> None:
    """Of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    if is_heading:
        print("|---" * len(cells) + "|")


def _once(job: Job) -> tuple[float, float]:
    job.before()
    with job.stdin.open("rb") as stdin:
        start = time.perf_counter()
        process = subprocess.Popen(
            job.command, cwd=job.folder, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{job.command[0]} broke in {job.folder}: exit {process.returncode}")
    return seconds, usage.ru_maxrss * _BYTES_PER_RSS_UNIT / 1e6
