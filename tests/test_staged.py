"""`--staged` in the states that git's index can be in. Every lint case also runs on the index."""

import pytest

from harness_lint.syntax.faults import MAX_BYTES
from tests.support.projects import git, harness_lint, write_project

HOME_PATH = "See /home/mlopez/shop.\n"


def found(root, *arguments, **variables):
    run = harness_lint(root, "--staged", "--format", "json", *arguments, **variables)
    return [(finding["code"], finding["path"]) for finding in run.json["findings"]]


def commit(root):
    git(root, "commit", "--quiet", "--all", "--message", "Change")


def test_a_file_that_is_only_announced_is_not_in_the_commit(tmp_path):
    write_project(tmp_path, {"CLAUDE.md": "@a.md\n", "a.md": {"text": "A.\n", "untracked": True}})
    git(tmp_path, "add", "--intent-to-add", "a.md")
    assert found(tmp_path) == [("REFERENCE_BROKEN", "CLAUDE.md")]


def test_the_index_that_git_gives_a_hook_is_the_one_that_counts(tmp_path):
    """`git commit PATH` builds an index of its own."""
    root = write_project(tmp_path / "shop", {"CLAUDE.md": "A.\n"})
    (root / "CLAUDE.md").write_text(HOME_PATH)
    other = {"GIT_INDEX_FILE": str(tmp_path / "index")}
    git(root, "add", "CLAUDE.md", **other)
    assert (found(root), found(root, **other)) == ([], [("ABSOLUTE_PATH", "CLAUDE.md")])


def test_a_merge_conflict_is_named(tmp_path):
    commit(write_project(tmp_path, {"CLAUDE.md": "A.\n"}))
    git(tmp_path, "branch", "other")
    for text in ("B.\n", "C.\n"):
        (tmp_path / "CLAUDE.md").write_text(text)
        commit(tmp_path)
        git(tmp_path, "switch", "--quiet", "other" if text == "B.\n" else "-")
    git(tmp_path, "merge", "other", check=False)
    run = harness_lint(tmp_path, "--staged")
    assert (run.status, "CLAUDE.md has a merge conflict" in run.stderr) == (2, True)


def test_a_large_staged_file_is_reported_and_the_next_one_is_still_read(tmp_path):
    write_project(tmp_path, {"AGENTS.md": "a\n" * MAX_BYTES, "GEMINI.md": HOME_PATH})
    assert found(tmp_path) == [("FILE_TOO_LARGE", "AGENTS.md"), ("ABSOLUTE_PATH", "GEMINI.md")]


@pytest.fixture
def partial_clone(tmp_path):
    """A clone that has downloaded only the files at its root."""
    origin = write_project(
        tmp_path / "origin", {"GEMINI.md": HOME_PATH, "api/CLAUDE.md": HOME_PATH + "More.\n"}
    )
    commit(origin)
    git(origin, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--quiet", "--sparse", "--filter=blob:none", origin.as_uri(), "clone")
    git(tmp_path / "clone", "remote", "set-url", "origin", str(tmp_path / "gone"))
    return tmp_path / "clone"


def test_what_a_sparse_clone_has_not_downloaded_is_skipped(partial_clone):
    assert found(partial_clone) == [("ABSOLUTE_PATH", "GEMINI.md")]


def test_other_content_that_git_lacks_is_no_clean_run(partial_clone):
    git(partial_clone, "config", "core.sparseCheckout", "false")
    git(partial_clone, "update-index", "--no-skip-worktree", "api/CLAUDE.md")
    run = harness_lint(partial_clone, "--staged")
    assert (run.status, "cannot read api/CLAUDE.md" in run.stderr) == (2, True)
