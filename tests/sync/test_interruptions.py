"""A run that a signal ends at any moment leaves each file whole, and the next one finishes the work."""

import shutil
import signal
import subprocess
import sys
from itertools import count

import pytest

from tests.support.projects import isolated_environment, posix_only, snapshot
from tests.support.syncing import SKILL, Team, guards, servers, skill

pytestmark = posix_only
# The process signals itself before it syncs, replaces or removes a file for the Nth time.
INTERRUPTED = """
import itertools, os, sys
from harness_lint.cli.main import main

number, moment, *arguments = sys.argv[1:]
calls = itertools.count()

def interrupt():
    if next(calls) == int(moment):
        os.kill(os.getpid(), int(number))

os.fsync = lambda descriptor: interrupt()
changes = ("os.rename", "os.remove")
sys.addaudithook(lambda event, paths: event in changes and os.path.exists(paths[0]) and interrupt())
main(arguments)
"""
SCRIPT = {".claude/skills/notes/run.sh": "true\n"}
RUNS = {
    "sync": (
        ["sync"],
        skill() | SCRIPT | guards("make a"),
        {SKILL: None} | dict.fromkeys(SCRIPT) | guards("make b"),
    ),
    "convert": (
        ["convert", "--from", "claude-code", "--to", "codex", "--write"],
        {},
        skill() | SCRIPT | servers(a="1"),
    ),
    "fix": (["--fix"], {}, {".mcp.json": "{ }", ".cursor/mcp.json": "{ }"}),
}


def interrupted_copies(team, number, arguments):
    """Yield a copy of the project for each moment at which the run can be ended."""
    for moment in count():
        other = Team(team.root.with_name(str(moment)), {})
        shutil.copytree(team.root, other.root, dirs_exist_ok=True)
        command = [sys.executable, "-c", INTERRUPTED, str(int(number)), str(moment), *arguments]
        done = subprocess.run(
            command, cwd=other.root, env=isolated_environment(), capture_output=True, check=False
        )
        if done.returncode != -number:
            assert (moment > 2, done.returncode) == (True, 0), done.stderr
            return
        yield other


@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
@pytest.mark.parametrize(("arguments", "first", "then"), RUNS.values(), ids=RUNS)
def test_the_next_run_finishes_the_work(tmp_path, name, arguments, first, then):
    team = Team(tmp_path / "start", first, ["codex"])
    team.run("sync")
    before = snapshot(team.save(then).root)
    others = list(interrupted_copies(team, getattr(signal, name), arguments))
    team.run(*arguments)
    after = snapshot(team.root)
    for other in others:
        halfway = {
            path: each for path, each in other.files.items() if name == "SIGTERM" or not path.endswith(".tmp")
        }
        assert all(each in (before.get(path), after.get(path)) for path, each in halfway.items())
        assert name == "SIGKILL" or not list(other.root.rglob("*.tmp"))
        other.run(*arguments)
        assert snapshot(other.root) == after


def test_after_a_kill_no_copy_is_taken_for_an_edit_even_if_the_source_has_moved_on(tmp_path):
    team = Team(tmp_path / "start", servers(a="1"), ["codex"])
    team.run("sync")
    for other in interrupted_copies(team.save(servers(a="2") | skill()), signal.SIGKILL, ["sync"]):
        assert other.save(servers(a="3") | {SKILL: None}).run("sync").status == 0
        assert ('"3"' in other.text(".codex/config.toml"), len(other.files)) == (True, 3)


def test_a_draft_that_git_ignores_is_removed_too(tmp_path):
    draft = ".codex/.harness-lint-0123456789ab.tmp"
    team = Team(tmp_path, servers(a="1") | {".gitignore": "*.tmp\n"}).save({draft: "", ".codex/own.tmp": "A"})
    team.run("sync")
    assert (team.text(draft), team.text(".codex/own.tmp")) == (None, "A")
