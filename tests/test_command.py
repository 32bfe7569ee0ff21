import os
import re
import subprocess
import sys
from unittest import mock

import pytest

from harness_lint import __version__
from harness_lint.cli import jobs
from harness_lint.cli.command_list import COMMANDS
from harness_lint.cli.commands import matrix
from harness_lint.engine.rule import Severity, rule
from harness_lint.project import round_trip
from harness_lint_rules import CODES, RULES
from tests.support.credentials import credential
from tests.support.projects import (
    COMMAND,
    fixture_files,
    git,
    harness_lint,
    isolated_environment,
    posix_only,
    write_project,
)

HOME_PATH = {"AGENTS.md": "See /home/mlopez/shop.\n"}


def paths(run):
    return [finding["path"] for finding in run.json["findings"]]


def test_version(tmp_path):
    assert harness_lint(tmp_path, "--version")[:3] == (0, f"harness-lint {__version__}\n", "")


def test_the_carets_stand_under_wide_and_masked_text(tmp_path):
    write_project(tmp_path, {"CLAUDE.md": "# Shop\n\n\t数据 {{secret:github}} 里\n"})
    assert harness_lint(tmp_path).stdout.splitlines()[1:5] == [
        " --> CLAUDE.md:3:5",
        "  |",
        "3 |     数据 ghp_******** 里",
        "  |          ^^^^^^^^^^^^",
    ]


def test_a_fingerprint_survives_moved_lines_and_tells_copies_apart(tmp_path):
    def fingerprints(text):
        report = harness_lint(write_project(tmp_path, {"AGENTS.md": text}), "--format", "json").json
        return [finding["fingerprint"] for finding in report["findings"]]

    [alone] = fingerprints("/home/mlopez/a\n")
    moved, copy = fingerprints("# Shop\n\nSee /home/mlopez/a\nand /home/mlopez/a\n")
    assert alone == moved != copy


def test_the_same_input_gives_the_same_bytes(tmp_path):
    write_project(tmp_path, fixture_files("codex/demo") | fixture_files("cursor/demo"))
    one, other = (
        subprocess.check_output(
            [*COMMAND, "--format", "json", "--select", "CANONICAL_NORMALIZATION", "--fail-on", "error"],
            cwd=tmp_path,
            env=isolated_environment() | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    )
    assert one == other


def test_output_goes_to_a_file(tmp_path):
    run = harness_lint(write_project(tmp_path, HOME_PATH), "--output", "report.txt")
    assert (run.status, run.stdout) == (1, "")
    assert "ABSOLUTE_PATH" in (tmp_path / "report.txt").read_text()


@pytest.mark.parametrize(
    "arguments",
    [
        ["--bogus"],
        ["--format", "xml"],
        ["--output", "gone/a.txt"],
        ["--output", "AGENTS.md"],
        ["import", "."],
        ["--diff", "--format", "json"],
        ["baseline", "gone"],
        ["explain"],
    ],
)
def test_wrong_usage_is_one_sentence_and_harms_nothing(tmp_path, arguments):
    run = harness_lint(write_project(tmp_path, HOME_PATH), *arguments)
    assert (run.status, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert (tmp_path / "AGENTS.md").read_text() == HOME_PATH["AGENTS.md"]


def test_help_lists_the_commands_by_job(tmp_path):
    _, *jobs = re.split(r"\n\n(?=\w.*:\n)", harness_lint(tmp_path, "--help").stdout.partition("Options:")[2])
    by_job = [[line.split()[0] for line in job.splitlines()[1:]] for job in jobs]
    assert ["matrix", "convert", "sync"] in by_job
    assert sorted(name for names in by_job for name in names) == sorted({*COMMANDS} - {"github-action"})


def crash(*_):
    raise KeyError(credential("opaque"))


def test_a_rule_that_crashes_is_named_and_the_others_still_run(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "RULES", (rule("BROKEN", Severity.INFO)(crash), *jobs.RULES))
    run = harness_lint(write_project(tmp_path, HOME_PATH), "--fail-on", "error")
    assert run.status == 2
    assert "the rule BROKEN crashed on AGENTS.md (KeyError" in run.stderr
    assert "ABSOLUTE_PATH" in run.stdout
    assert credential("opaque") not in run.output


def test_a_broken_run_writes_no_baseline(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "RULES", (rule("BROKEN", Severity.INFO)(crash), *jobs.RULES))
    assert harness_lint(write_project(tmp_path, HOME_PATH), "baseline").status == 2
    assert not (tmp_path / ".harness-lint").exists()


def test_any_other_crash_is_one_sentence_with_no_value_in_it(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "load_config", crash)
    run = harness_lint(write_project(tmp_path, HOME_PATH))
    assert (run.status, len(run.stderr.splitlines()), "KeyError" in run.stderr) == (2, 1, True)
    assert credential("opaque") not in run.output


def test_an_adapter_that_crashes_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(round_trip, "import_file", crash)
    run = harness_lint(write_project(tmp_path, {"GEMINI.md": ""}))
    assert run.status == 2
    assert "the gemini adapter crashed on GEMINI.md" in run.stderr
    assert credential("opaque") not in run.output


@posix_only
@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(tmp_path, no_color, is_coloured):
    write_project(tmp_path, HOME_PATH)
    screen, terminal = os.openpty()
    environment = isolated_environment() | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(COMMAND, cwd=tmp_path, env=environment, stdout=terminal, check=False)
    shown = os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert b"ABSOLUTE_PATH" in shown
    assert (b"\x1b[" in shown) is is_coloured


def test_on_a_terminal_the_matrix_is_wrapped_to_fit(tmp_path, monkeypatch):
    write_project(tmp_path, fixture_files("claude-code/clean") | fixture_files("cursor/clean"))
    piped = harness_lint(tmp_path, "matrix").stdout
    monkeypatch.setattr(matrix, "sys", mock.Mock(**{"stdout.isatty.return_value": True}))
    wrapped = harness_lint(tmp_path, "matrix", COLUMNS="70").stdout
    assert max(map(len, wrapped.splitlines())) <= 70 < max(map(len, piped.splitlines()))
    assert sorted(filter(str.isalnum, wrapped)) == sorted(filter(str.isalnum, piped))


def test_a_plain_lint_imports_nothing_slow(tmp_path):
    write_project(
        tmp_path, fixture_files("claude-code/demo") | {".claude/agents/a.md": "---\nname: a\n---\n"}
    )
    (tmp_path / ".harness-lint.toml").write_text('fail-on = "error"\n')
    assert harness_lint(tmp_path, "baseline").status == 0
    command = [sys.executable, "-X", "importtime", *COMMAND[1:]]
    imported = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stderr
    assert "harness_lint.engine.lint" in imported
    assert [
        name
        for name in (
            "click",
            "pydantic",
            "tomlkit",
            "ruamel",
            "pathspec",
            "harness_lint.conversion",
            "own_export",
        )
        if name in imported
    ] == []


def test_the_variables_of_a_git_hook_do_not_move_the_root(tmp_path):
    write_project(tmp_path, HOME_PATH | {"api/a.py": ""})
    run = harness_lint(tmp_path / "api", "--format", "json", GIT_DIR=".git", GIT_INDEX_FILE=".git/index")
    assert paths(run) == ["AGENTS.md"]


def test_an_ignored_file_counts_once_the_commits_own_index_has_it(tmp_path):
    write_project(
        tmp_path, {".gitignore": "*.md\n", "AGENTS.md": {"text": "/home/mlopez/a", "untracked": True}}
    )
    git(tmp_path, "add", "--force", "AGENTS.md", GIT_INDEX_FILE=".git/next-index")
    assert paths(harness_lint(tmp_path, "--format", "json")) == []
    assert paths(harness_lint(tmp_path, "--format", "json", GIT_INDEX_FILE=".git/next-index")) == [
        "AGENTS.md"
    ]


def test_another_repository_can_be_named(tmp_path):
    write_project(tmp_path / "here", {"GEMINI.md": "/home/mlopez/a"})
    write_project(tmp_path / "there", HOME_PATH)
    assert paths(harness_lint(tmp_path / "here", "../there", "--format", "json")) == ["AGENTS.md"]


def test_rules_lists_each_with_its_summary(tmp_path):
    heading, *rows = harness_lint(tmp_path, "rules").stdout.splitlines()
    assert heading.split() == ["code", "severity", "fix", "fault"]
    assert [row.split()[0] for row in rows] == list(CODES)
    assert rows[0].split(maxsplit=3) == ["SECRET_LITERAL", "error", "unsafe", RULES[0].explanation.summary]


@pytest.mark.parametrize("each", RULES, ids=CODES)
def test_explain_prints_the_docstring_which_has_every_part(tmp_path, each):
    title, _, text = harness_lint(tmp_path, "explain", each.code.lower()).stdout.partition("\n")
    assert (title.split()[0], text.split()) == (each.code, each.check.__doc__.split())
    assert each.explanation.outcome
    assert not each.explanation.reason.startswith("Afterwards")
    assert ("The fix " in each.check.__doc__) is bool(each.fixes)


@pytest.mark.parametrize("typed", ["ABSOLUT_PATH", "absolute", "path-absolute_path", "PATH"])
def test_a_misspelt_code_gets_the_nearest(tmp_path, typed):
    run = harness_lint(tmp_path, "explain", typed)
    assert (run.status, run.stderr.split("; ")[1]) == (2, 'did you mean "ABSOLUTE_PATH"?\n')


@pytest.mark.parametrize(("word", "hint"), [("reveiw", "; did you mean the command `review`?"), ("docs", "")])
def test_a_misspelt_command_is_named(tmp_path, word, hint):
    run = harness_lint(tmp_path, word)
    assert (run.status, run.stderr) == (2, f"harness-lint: {word} does not exist{hint}\n")
