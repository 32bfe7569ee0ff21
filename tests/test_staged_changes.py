"""`--staged-changes`. tests/test_pre_commit.py makes the same commits through the real hook managers."""

import pytest

from tests.support.commits import ACCEPTED, LEAK, PROJECT, REFUSED, staging
from tests.support.projects import commit, git, harness_lint, write_project


@pytest.fixture
def root(tmp_path):
    return commit(tmp_path, PROJECT)


@pytest.mark.parametrize("name", REFUSED)
def test_a_commit_that_breaks_the_set_up_fails(root, name):
    change, said = REFUSED[name]
    change(root)
    run = harness_lint(root, "--staged-changes")
    assert (run.status, said in run.stdout) == (1, True)


@pytest.mark.parametrize("name", ACCEPTED)
def test_any_other_commit_passes_and_counts_the_earlier_finding(root, name):
    ACCEPTED[name](root)
    run = harness_lint(root, "--staged-changes", "--format", "json")
    assert (run.status, run.json["findings"], run.json["summary"]["earlier"]) == (0, [], 1)


def test_a_named_file_counts_as_changed(root):
    assert [harness_lint(root, "--staged-changes", each).status for each in ("GEMINI.md", "CLAUDE.md")] == [
        1,
        0,
    ]


def test_in_the_first_commit_every_file_is_changed(tmp_path):
    assert harness_lint(write_project(tmp_path, {"CLAUDE.md": LEAK}), "--staged-changes").status == 1


def test_a_clean_project_has_no_earlier_finding(tmp_path):
    run = harness_lint(commit(tmp_path, {"CLAUDE.md": "Hi.\n"}), "--staged-changes", "--format", "json")
    assert (run.status, run.json["summary"]["earlier"]) == (0, 0)


def test_a_fix_changes_only_the_commits_files_and_is_not_staged(tmp_path):
    root = commit(tmp_path, {".gemini/settings.json": '{"ui": {}}'})
    staging({".claude/settings.json": '{"model": "opus"}'})(root)
    run = harness_lint(root, "--staged-changes", "--fix", "--format", "json")
    assert (run.status, run.json["findings"]) == (1, [])
    assert git(root, "diff", "--name-only").stdout == ".claude/settings.json\n"


def test_a_fix_never_overwrites_what_is_not_staged(root):
    staging({".claude/settings.json": '{"model": "opus"}'})(root)
    (root / ".claude/settings.json").write_text("{}")
    run = harness_lint(root, "--staged-changes", "--fix")
    assert (run.status, (root / ".claude/settings.json").read_text()) == (2, "{}")


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("tools/check.sh", "HOOK_SCRIPT_MISSING"),
        ("mcp/serve.sh", "REFERENCE_BROKEN"),
        ("docs/style.md", "REFERENCE_BROKEN"),
        (".claude/skills/notes/references/form.md", "PATH_MISSING"),
    ],
)
def test_on_the_disk_a_deletion_counts_before_it_is_staged(root, path, code):
    (root / path).unlink()
    findings = harness_lint(root, "--format", "json", "--ignore", "ABSOLUTE_PATH").json["findings"]
    assert [each["code"] for each in findings] == [code]
