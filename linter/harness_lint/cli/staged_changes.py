"""`check --staged-changes`."""

from collections.abc import Callable, Sequence
from functools import partial

from harness_lint.cli.trees import OpenTree
from harness_lint.engine.lint import Job, Linter
from harness_lint.engine.staged_changes import StagedChanges, hide_earlier_findings
from harness_lint.project.scope import Scope
from harness_lint.tree.disk import DiskTree
from harness_lint.tree.git import staged_paths
from harness_lint.tree.git_tree import GitTree
from harness_lint.tree.tree import Tree


def linter_of_changes(job: Job, linter_for: Callable[[Job], Linter]) -> Linter:
    """The job's named paths count as changed. pre-commit names every file for `--all-files`."""
    root = job.scope.root
    linter = linter_for(job._replace(scope=Scope(root)))
    if (staged := staged_paths(root)) is not None:
        changes = StagedChanges({*staged, *job.scope.named}, partial(GitTree.of_commit, root, "HEAD"))
        hide_earlier_findings(linter, changes, linter_for)
    return linter


def with_files_on_disk(open_tree: OpenTree, fixers: Sequence[Linter]) -> OpenTree:
    """Read the files that had a fix from the disk, since a fix is not staged."""

    def open_with_fixes(scope: Scope) -> Tree:
        results = (
            each for linter in fixers if linter.job.scope.root == scope.root for each in linter.file_results
        )
        paths = (result.file.path for result in results if any(each.fix for each in result.findings))
        sources = filter(None, map(DiskTree(scope.root).get_even_if_ignored, paths))
        return open_tree(scope).with_files({source.path: source.data for source in sources})

    return open_with_fixes
