"""A lint gives the same report from the disk, from git's index, from a commit and from unsaved text."""

import shutil
from itertools import pairwise
from pathlib import Path
from unittest import mock

from harness_lint.cli import linting
from harness_lint.tree.git_tree import GitTree
from tests.support.projects import git, harness_lint, snapshot

_ABOUT_THE_DISK = {"--fix", "--output", "--staged", "--stdin-filename", "--user"}


def check_trees(untouched, cwd, arguments):
    """Commit a copy of the project, and yield each tree whose report differs from that of the disk."""
    if not (untouched / ".git").is_dir() or _ABOUT_THE_DISK.intersection(arguments):
        return
    root = shutil.copytree(untouched, untouched.parent.with_name("committed") / untouched.name, symlinks=True)
    git(root, "add", "--all")
    git(root, "clean", "--force", "-dx")  # git cannot hold what it ignores
    git(root, "commit", "--quiet", "--allow-empty", "--message", "Case")
    (root / cwd).mkdir(parents=True, exist_ok=True)
    files = {path: content for path, (_, content) in snapshot(root).items() if not (root / path).is_symlink()}

    def lint(*more):
        return harness_lint(root / cwd, *arguments, *more)[:3]

    def lint_staged_as(open_tree):
        with mock.patch.object(linting, "staged_tree", open_tree):
            return lint("--staged")

    def unsaved(scope):
        folder = scope.root.relative_to(root.resolve())
        inside = (Path(path) for path in files if Path(path).is_relative_to(folder))
        texts = {path.relative_to(folder).as_posix(): files[path.as_posix()] for path in inside}
        return linting.disk_tree(scope).with_files(texts)

    from_disk = lint()
    given = {path for option, path in pairwise(arguments) if option in ("--config", "--enforce")}
    for path in files.keys() - given:  # so that a tree which looks at the disk after all gives itself away
        (root / path).write_bytes(b"")
    reports = {
        "the index": lint("--staged"),
        "a commit": lint_staged_as(lambda scope: GitTree.of_commit(scope.root, "HEAD")),
        "unsaved text": lint_staged_as(unsaved),
    }
    yield from (f"{name} gives another report: {got}" for name, got in reports.items() if got != from_disk)
