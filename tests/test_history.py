from tests.support.projects import git, harness_lint, write_project


def paths_missing(root):
    findings = harness_lint(root, "--format", "json").json["findings"]
    return [each["line"] for each in findings if each["code"] == "PATH_MISSING"]


def project_with_a_deletion(root, later_commits):
    write_project(root, {"AGENTS.md": "Queries live in `src/db.py`.\n", "src/db.py": "1\n"})
    for _ in range(10):
        git(root, "commit", "--allow-empty", "--message", "Before")
    git(root, "rm", "src/db.py")
    for _ in range(1 + later_commits):
        git(root, "commit", "--allow-empty", "--message", "After")
    return root


def test_a_deletion_is_seen_where_only_some_commits_are_compared(tmp_path):
    assert paths_missing(project_with_a_deletion(tmp_path, later_commits=150)) == [1]


def test_a_shallow_clone_reports_fewer(tmp_path):
    whole = project_with_a_deletion(tmp_path / "whole", later_commits=1)
    git(tmp_path, "clone", "--depth", "1", whole.as_uri(), "shallow")
    assert (paths_missing(whole), paths_missing(tmp_path / "shallow")) == ([1], [])
