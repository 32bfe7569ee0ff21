"""A lint on several cores gives the same bytes as on one."""

import os
import signal
import time

import pytest

from harness_lint.cli import jobs
from harness_lint.engine.parallel import map_on_cores, usable_cores
from harness_lint.project.progress import Progress
from tests.support.projects import git, harness_lint, snapshot, write_project

pytestmark = pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="one core is used")
NUMBERS = list(range(300))


def in_both_processes(tmp_path, then):
    """Returns work whose first item in the original waits until the copy has taken one too."""
    original, sign = os.getpid(), tmp_path / "copy at work"

    def work(number):
        if os.getpid() != original:
            sign.touch()
            then()
        deadline = time.monotonic() + 60
        while not sign.exists() and time.monotonic() < deadline:
            time.sleep(0.001)
        return number, os.getpid()

    return work


def test_results_come_in_order_from_two_processes(tmp_path):
    results = map_on_cores(in_both_processes(tmp_path, lambda: None), NUMBERS, 2, Progress())
    assert [number for number, _ in results] == NUMBERS
    assert {process for _, process in results} - {os.getpid()}


@pytest.mark.parametrize("end", [lambda: os.kill(os.getpid(), signal.SIGKILL), lambda: 1 / 0])
def test_the_work_of_a_copy_that_fails_is_done_again(tmp_path, end):
    results = map_on_cores(in_both_processes(tmp_path, end), NUMBERS, 2, Progress())
    assert results == [(number, os.getpid()) for number in NUMBERS]


def test_the_first_error_is_raised():
    def work(number):
        if number in (120, 250):
            raise ValueError(number)

    with pytest.raises(ValueError, match="120"):
        map_on_cores(work, NUMBERS, 4, Progress())


def test_a_limit_on_processes_leaves_all_to_the_original(monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    assert map_on_cores(str, NUMBERS, 4, Progress()) == list(map(str, NUMBERS))


def many_files():
    files = {".mcp.json": '{"mcpServers": {"a": {"command": "/home/mlopez/bin/a"}}}'}
    for number in range(100):
        front = f"---\nname: skill-{number}\n{'descripton' if number % 3 else 'description'}: Helps.\n---\n"
        files[f".claude/skills/skill-{number}/SKILL.md"] = front + "Read [this](../gone/notes.md).\n"
        files[f".claude/skills/skill-{number}/notes.md"] = "Notes.\n"
    return files


@pytest.mark.parametrize(
    "options",
    [["--format", "json"], ["--format", "markdown"], ["--staged"], ["--fix", "--unsafe-fixes", "--verbose"]],
    ids=" ".join,
)
def test_a_lint_gives_the_same_on_any_number_of_cores(tmp_path, monkeypatch, options):
    outcomes = []
    for cores in (1, 3):
        monkeypatch.setattr(jobs, "usable_cores", lambda cores=cores: cores)
        root = write_project(tmp_path / str(cores) / "shop", many_files())
        git(root, "add", "--all")
        run = harness_lint(root, *options)
        outcomes.append((run.status, run.output, {path: each[1] for path, each in snapshot(root).items()}))
    assert outcomes[0] == outcomes[1]
    assert "LINK_BROKEN" in outcomes[0][1]


def test_only_the_cores_that_the_process_may_use_count(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: {0, 3, 4})
    assert usable_cores() == 3
