"""Disks and repositories that are not as they should be."""

import builtins
import errno
import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.projects import (
    commit,
    git,
    harness_lint,
    posix_only,
    snapshot,
    write_fixture,
    write_project,
)

HOME_PATH = {"AGENTS.md": "See /home/mlopez/shop.\n"}


def paths(run):
    return [finding["path"] for finding in run.json["findings"]]


def test_without_a_git_program_the_folder_is_walked(tmp_path):
    assert paths(harness_lint(write_project(tmp_path, HOME_PATH), "--format", "json", PATH="")) == [
        "AGENTS.md"
    ]


def deny(monkeypatch, owner, function, name):
    """Modes would not stop the superuser."""
    allowed = getattr(owner, function)

    def guarded(path, *arguments, **keywords):
        if Path(path).name == name:
            raise PermissionError(errno.EACCES, "Permission denied")
        return allowed(path, *arguments, **keywords)

    monkeypatch.setattr(owner, function, guarded)


@pytest.mark.parametrize(
    ("owner", "function", "path"),
    [
        (builtins, "open", ".claude/skills/a/b.md"),
        (builtins, "open", ".claude/a.sh"),
        (os, "lstat", "CLAUDE.md"),
        (builtins, "open", ".harness-lint.toml"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, monkeypatch, owner, function, path):
    write_project(tmp_path, {".claude/skills/a/SKILL.md": "", "CLAUDE.md": "@.claude/a.sh", path: ""})
    deny(monkeypatch, owner, function, Path(path).name)
    run = harness_lint(tmp_path)
    assert (run.status, f"cannot read {path}: Permission denied" in run.stderr) == (2, True)


def test_a_folder_that_cannot_be_listed_is_passed_over(tmp_path, monkeypatch):
    write_project(tmp_path, HOME_PATH | {"private/AGENTS.md": "/home/mlopez/a"}, use_git=False)
    deny(monkeypatch, os, "scandir", "private")
    assert paths(harness_lint(tmp_path, "--format", "json")) == ["AGENTS.md"]


def test_a_pin_that_cannot_be_removed_is_named(tmp_path, monkeypatch):
    harness_lint(write_project(tmp_path, {"GEMINI.md": "A\n"}), "pin")
    git(tmp_path, "rm", "--force", "GEMINI.md")
    deny(monkeypatch, Path, "unlink", "gemini.context.md")
    run = harness_lint(tmp_path, "pin")
    assert (run.status, "cannot remove .harness-lint/pins/gemini.context.md" in run.stderr) == (2, True)


def test_a_broken_git_index_is_no_clean_run(tmp_path):
    (write_project(tmp_path, HOME_PATH) / ".git/index").write_bytes(b"broken")
    run = harness_lint(tmp_path)
    assert (run.status, "git cannot list" in run.stderr) == (2, True)


@posix_only
def test_what_is_tracked_but_no_longer_a_file_is_passed_over(tmp_path):
    write_project(tmp_path, HOME_PATH | {"CLAUDE.md": "", "GEMINI.md": ""})
    (tmp_path / "CLAUDE.md").unlink()
    (tmp_path / "GEMINI.md").unlink()
    os.mkfifo(tmp_path / "GEMINI.md")
    assert [file["path"] for file in harness_lint(tmp_path, "--format", "json").json["files"]] == [
        "AGENTS.md"
    ]


@posix_only
def test_a_git_that_cannot_be_run_is_no_git(tmp_path):
    write_project(tmp_path, HOME_PATH | {"bin/git": ""})
    assert paths(harness_lint(tmp_path, "--format", "json", PATH=str(tmp_path / "bin"))) == ["AGENTS.md"]


def test_a_folder_of_another_owner_is_refused_with_the_remedy(tmp_path):
    run = harness_lint(write_project(tmp_path, HOME_PATH), GIT_TEST_ASSUME_DIFFERENT_OWNER="1")
    assert (run.status, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert "git config --global --add safe.directory" in run.stderr


@posix_only
def test_links_that_go_round_in_circles(tmp_path):
    links = {"CLAUDE.md": "GEMINI.md", "GEMINI.md": "CLAUDE.md", ".cursor": ".cursor", "out": "out"}
    links |= {".claude/skills/up": "..", "pyproject.toml": "pyproject.toml", ".harness-lint": ".harness-lint"}
    write_project(tmp_path, HOME_PATH | {path: {"symlink": target} for path, target in links.items()})
    assert paths(harness_lint(tmp_path, "--format", "json")) == ["AGENTS.md"]
    assert harness_lint(tmp_path, "CLAUDE.md", ".cursor").status == 0
    for arguments in (["--output", "out"], ["baseline"]):
        run = harness_lint(tmp_path, *arguments)
        assert (run.status, run.stderr.startswith("harness-lint: cannot write")) == (2, True)


@pytest.fixture
def named_in_latin1(tmp_path):
    """Removed at once: not every program that looks at temporary files can cope with it."""
    root = write_project(tmp_path / "shop", {".claude/commands/a.md": "A\n", ".cursor/rules/a.mdc": ""})
    (root / os.fsdecode(b".claude/commands/caf\xe9.md")).write_text("See /home/mlopez/shop.\n")
    (root / os.fsdecode(b".cursor/rules/caf\xe9.md")).write_text("Use tabs.\n")
    yield root
    shutil.rmtree(root)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf8(named_in_latin1):
    assert "UNRECOGNIZED_FILE" in harness_lint(named_in_latin1).stdout
    for form in ("text", "json", "github", "sarif", "gitlab", "markdown"):
        run = harness_lint(named_in_latin1, "--format", form)
        assert (run.status, run.stderr, "commands/caf" in run.stdout) == (1, "", True), form
    for command in (
        "matrix",
        "context --harness claude-code",
        "import . --from claude-code",
        "pin",
        "baseline",
    ):
        assert harness_lint(named_in_latin1, *command.split()).status == 0, command
    assert harness_lint(named_in_latin1).status == 0


@posix_only
def test_a_working_folder_that_is_gone(tmp_path, monkeypatch):
    here = tmp_path / "gone"
    here.mkdir()
    change = os.chdir
    monkeypatch.setattr(os, "chdir", lambda folder: (change(folder), folder == here and here.rmdir()))
    run = harness_lint(here)
    assert (run.status, "the working folder does not exist" in run.stderr) == (2, True)


@pytest.mark.parametrize("is_checked_out", [True, False])
def test_a_submodule_is_another_repository_that_may_hold_a_script(tmp_path, is_checked_out):
    tools = commit(write_project(tmp_path / "tools", HOME_PATH | {"check.sh": "npm test\n"}))
    hooks = {"version": 1, "hooks": {"stop": [{"command": "sh .cursor/skills/tools/check.sh"}]}}
    shop = write_project(tmp_path / "shop", {".cursor/hooks.json": {"json": hooks}})
    git(shop, "-c", "protocol.file.allow=always", "submodule", "add", str(tools), ".cursor/skills/tools")
    if is_checked_out:
        assert paths(harness_lint(shop / ".cursor/skills/tools", "--format", "json")) == ["AGENTS.md"]
    else:
        git(commit(shop), "submodule", "deinit", "--all")
    report = harness_lint(shop, "--format", "json").json
    assert ([file["path"] for file in report["files"]], report["findings"]) == ([".cursor/hooks.json"], [])


@pytest.fixture
def settled(tmp_path):
    """A repository with pins, a baseline, and an instruction that imports from another folder."""
    root = write_fixture(tmp_path / "shop", "claude-code/clean")
    more = {
        "CLAUDE.md": "@docs/a.md /home/mlopez/a\n",
        "docs/a.md": "A\n",
        "api/CLAUDE.md": "/home/mlopez/b\n",
    }
    commit(write_project(root, more))
    assert [harness_lint(root, command).status for command in ("pin", "baseline")] == [0, 0]
    return commit(root)


def test_a_shallow_clone_is_like_any_other(settled, tmp_path):
    git(tmp_path, "clone", "--depth", "1", settled.as_uri(), "shallow")
    assert (
        harness_lint(tmp_path / "shallow", "--format", "json")[:3]
        == harness_lint(settled, "--format", "json")[:3]
    )


@pytest.mark.parametrize(
    "folders", ["api", ".claude", ".harness-lint", ".claude .harness-lint api", ".claude api docs"]
)
def test_what_a_sparse_checkout_leaves_out_is_no_finding_and_is_not_forgotten(settled, folders):
    git(settled, "sparse-checkout", "set", *folders.split())
    before, report = snapshot(settled), harness_lint(settled, "--format", "json").json
    assert (report["findings"], report["summary"]["stale"]) == ([], 0)
    run = harness_lint(settled, "pin")
    assert (run.status, "this sparse checkout lacks" in run.stderr) == (2, True)
    harness_lint(settled, "baseline")
    assert snapshot(settled) == before


def test_a_sparse_checkout_with_all_that_is_pinned_still_shows_drift(settled):
    git(settled, "sparse-checkout", "set", ".claude", ".harness-lint", "api", "docs")
    (settled / "docs/a.md").unlink()
    assert "PIN_DRIFT" in harness_lint(settled).stdout


@posix_only
def test_links_that_are_checked_out_as_text_give_the_same_report(tmp_path):
    links = {
        "CLAUDE.md": "AGENTS.md",
        ".cursor/mcp.json": "../.mcp.json",
        ".claude/skills": "../.agents/skills",
    }
    links |= {"GEMINI.md": "GEMINI.md", ".claude/agents/a.md": "../../gone.md", ".claude/rules": "../../out"}
    files = {".mcp.json": {"json": {"mcpServers": {}}}, ".agents/skills/a/SKILL.md": "---\nname: a\n---\n"}
    shop = write_project(tmp_path / "shop", HOME_PATH | files | {k: {"symlink": v} for k, v in links.items()})
    harness_lint(shop, "pin")
    git(commit(shop), "clone", "--config", "core.symlinks=false", ".", "../windows")
    assert (tmp_path / "windows/CLAUDE.md").read_text() == "AGENTS.md"
    reports = [harness_lint(tmp_path / each, "--format", "json").json for each in ("shop", "windows")]
    assert "REFERENCE_BROKEN" in str(reports[0])
    assert reports[0] == reports[1]
