"""`harness-lint explain PATH`."""

from harness_lint.cli.jobs import jobs_for
from harness_lint.context.explaining import reasons_by_path
from harness_lint.discovery.graph import LoadGraph
from harness_lint.engine.lint import Job
from harness_lint.errors import RunError
from harness_lint.project.gathering import gather_files
from harness_lint.project.project import Project
from harness_lint.project.scope import Scope
from harness_lint.reports.explain_report import render_explanation
from harness_lint.tree.disk import DiskTree


def explain_path(name: str) -> str:
    """Explain one file, or each file below a folder that a harness loads or nearly loads."""
    [job] = jobs_for([name], uses_baseline=False, open_tree=lambda scope: DiskTree(scope.root))
    [path] = job.scope.named or ["."]
    if (real := job.tree.real_path(path)) is None:
        raise RunError(f"{name} is a link that leads out of the repository, where harness-lint does not look")
    project = Project(job.tree, job.config)
    source = job.tree.get_even_if_ignored(real)
    # The harness loads a file whether or not git ignores it, or the config excludes it.
    tree = job.tree.with_files({real: source.content}) if source and not job.tree.lists(real) else job.tree
    reasons = reasons_by_path(LoadGraph(tree))
    scope = Scope(job.scope.root, frozenset({path, real} - {"."}))
    paths = [real] if source else sorted(filter(scope.covers, reasons))
    if not paths:
        return f"No harness loads a file in {'this repository' if path == '.' else 'this folder'}.\n"
    linted = gather_files(project, scope, job.progress)
    remarks = {each: _why_not_linted(each, job) for each in paths if each in reasons and each not in linted}
    return "\n".join(
        render_explanation(each, reasons.get(each, ()), project.in_use, remarks.get(each, ""))
        for each in paths
    )


def _why_not_linted(path: str, job: Job) -> str:
    if not job.tree.lists(path):
        return "harness-lint does not check it, because git ignores it."
    return "harness-lint does not check it: it is excluded, or no harness in use loads it."
