"""Report only what a commit changes or breaks, so that an old finding in another file stops nobody."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from harness_lint.engine.lint import Job, Linter
from harness_lint.engine.result import Finding
from harness_lint.project.scope import Scope
from harness_lint.tree.tree import Tree


class StagedChanges(NamedTuple):
    paths: Collection[str]
    """The files and folders in which every finding counts."""
    open_head: Callable[[], Tree]


def hide_earlier_findings(
    linter: Linter, changes: StagedChanges, linter_for: Callable[[Job], Linter]
) -> None:
    """In the files that the commit leaves alone, keep only what fails the run and is not in HEAD."""
    root = linter.job.scope.root
    changed = Scope(root, frozenset(changes.paths))
    others = [each for each in linter.file_results if not (changed.named and changed.covers(each.file.path))]
    for result in others:
        result.findings[:] = [each for each in result.findings if linter.fails_on(each.finding, result)]
    if not (paths := frozenset(each.file.path for each in others if each.findings)):
        return
    before = linter_for(linter.job._replace(scope=Scope(root, paths), tree=changes.open_head()))
    known = {_key(each.finding) for result in before.file_results for each in result.findings}
    for result in others:
        new = [each for each in result.findings if _key(each.finding) not in known]
        linter.hidden_as_earlier += len(result.findings) - len(new)
        result.findings[:] = new


def _key(finding: Finding) -> object:
    return finding.fingerprint, finding.severity
