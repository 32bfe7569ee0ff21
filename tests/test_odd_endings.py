"""Streams, signals and locales that are not as they should be."""

import contextlib
import errno
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from harness_lint.cli import progress_line
from harness_lint.cli.main import main
from harness_lint.project import round_trip
from tests.support.projects import (
    COMMAND,
    harness_lint,
    isolated_environment,
    posix_only,
    snapshot,
    write_project,
)

HOME_PATH = {"AGENTS.md": "See /home/mlopez/shop.\n"}
UNTIDY = dict.fromkeys((".mcp.json", ".cursor/mcp.json"), '{"mcpServers":{}}')
TIDY = b'{\n  "mcpServers": {}\n}\n'


def run_in(folder, *arguments, variables=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    environment = isolated_environment() | (variables or {})
    return subprocess.run([*COMMAND, *arguments], cwd=folder, env=environment, check=False, **options)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize(("files", "status"), [(HOME_PATH, 1), ({"AGENTS.md": "A\n"}, 0)])
def test_a_closed_pipe_leaves_the_exit_status_alone(tmp_path, closed_pipe, form, files, status):
    done = run_in(write_project(tmp_path, files), "--format", form, stdout=closed_pipe)
    assert (done.returncode, done.stderr) == (status, b"")


def test_a_closed_pipe_does_not_stop_the_fixes(tmp_path, closed_pipe):
    done = run_in(write_project(tmp_path, UNTIDY), "--fix", stdout=closed_pipe, stderr=closed_pipe)
    assert (done.returncode, [(tmp_path / name).read_bytes() for name in UNTIDY]) == (1, [TIDY, TIDY])


@posix_only
def test_with_no_streams_at_all(tmp_path):
    write_project(tmp_path, HOME_PATH)
    assert run_in(tmp_path, preexec_fn=lambda: os.closerange(0, 3)).returncode == 1


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_no_clean_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write_project(tmp_path, {"AGENTS.md": "A\n"}))
    with Path("/dev/full").open("w") as full, contextlib.redirect_stdout(full):
        assert main([]) == 2
    assert capsys.readouterr().err == f"harness-lint: the output: {os.strerror(errno.ENOSPC)}\n"


def test_running_out_of_memory_is_one_sentence(tmp_path, monkeypatch):
    monkeypatch.setattr(round_trip, "import_file", lambda _: bytes(sys.maxsize // 2))
    run = harness_lint(write_project(tmp_path, HOME_PATH))
    assert (run.status, run.stderr.startswith("harness-lint: out of memory")) == (2, True)


@pytest.fixture
def heeding_ctrl_c():
    """A shell starts its background jobs with the signal ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("heeding_ctrl_c")
@pytest.mark.parametrize("moment", ["fsync", "chmod", "replace"])
@pytest.mark.parametrize("files_done", [0, 1])
def test_ctrl_c_during_a_fix_leaves_each_file_old_or_new(tmp_path, monkeypatch, moment, files_done):
    owner = os if moment == "fsync" else Path
    real, calls = getattr(owner, moment), []

    def interrupted(*arguments):
        calls.append(arguments)
        if len(calls) > files_done:
            signal.raise_signal(signal.SIGINT)
        return real(*arguments)

    write_project(tmp_path, UNTIDY)
    monkeypatch.setattr(owner, moment, interrupted)
    run = harness_lint(tmp_path, "--fix")
    contents = sorted(content for _, content in snapshot(tmp_path).values())
    assert (run.status, "Traceback" in run.output) == (130, False)
    done = files_done + (moment == "replace")  # from that moment on, the signal waits for the file
    assert contents == [TIDY] * done + [b'{"mcpServers":{}}'] * (2 - done)


ASCII_ONLY = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
CHINESE = {
    "CLAUDE.md": "@文档/有.md\n",
    "文档/有.md": "A\n",
    ".claude/commands/部署.md": "/home/mlopez/数据\n",
}


@pytest.mark.parametrize("variables", [ASCII_ONLY, {"PYTHONIOENCODING": "cp1252"}], ids=["ascii", "windows"])
def test_the_locale_changes_no_finding(tmp_path, variables):
    expected = harness_lint(write_project(tmp_path, CHINESE), "--format", "json")
    assert [each["path"] for each in expected.json["findings"]] == [".claude/commands/部署.md"]
    done = run_in(tmp_path, "--format", "json", variables=variables)
    assert (done.stdout.decode(), done.stderr) == (expected.stdout, b"")
    assert run_in(tmp_path, ".claude/commands/部署.md", variables=variables).returncode == 1


def test_what_the_terminal_cannot_show_becomes_an_escape(tmp_path):
    done = run_in(write_project(tmp_path, CHINESE), variables={"PYTHONIOENCODING": "cp1252"})
    assert rb"commands/\u90e8\u7f72.md" in done.stdout


@pytest.mark.parametrize(("is_a_terminal", "term"), [(True, "xterm"), (True, "dumb"), (False, "xterm")])
def test_a_long_run_shows_progress_on_a_terminal_and_wipes_it(tmp_path, monkeypatch, is_a_terminal, term):
    is_shown, shown, real = is_a_terminal and term != "dumb", threading.Event(), round_trip.import_file

    def watched(line, **options):
        print(line, **options)
        if "1 of 2" in line:
            shown.set()

    def held_up(match):
        if match.found.path == "GEMINI.md":
            shown.wait(60 if is_shown else 0.3)
        return real(match)

    def as_a_terminal(*arguments):
        sys.stderr.isatty = lambda: is_a_terminal
        return main(*arguments)

    monkeypatch.setattr(progress_line, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(progress_line, "print", watched, raising=False)
    monkeypatch.setattr(round_trip, "import_file", held_up)
    monkeypatch.setattr("tests.support.projects.main", as_a_terminal)
    run = harness_lint(write_project(tmp_path, {"CLAUDE.md": "A\n", "GEMINI.md": "A\n"}), TERM=term)
    assert (run.status, "\rChecking files: 1 of 2" in run.stderr, bool(run.stderr)) == (0, is_shown, is_shown)
    assert run.stderr.endswith(" \r") is is_shown
