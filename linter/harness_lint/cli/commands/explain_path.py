"""`harness-lint explain PATH`."""

from harness_lint.cli.jobs import job_of_whole_tree
from harness_lint.context.explaining import reasons_by_path
from harness_lint.discovery.candidates import project_of
from harness_lint.discovery.graph import LoadGraph
from harness_lint.discovery.in_use import signs_of_use
from harness_lint.errors import RunError
from harness_lint.project.project import Project, as_configured
from harness_lint.project.scope import Scope
from harness_lint.reports.explain_report import render_explanation


def explain_path(name: str, *, user: bool) -> str:
    """Explain one file, or each file below a folder that a harness loads or nearly loads."""
    job = job_of_whole_tree([name], user=user)
    [path] = job.scope.named or ["."]
    if (real := job.tree.real_path(path)) is None:
        raise RunError(f"{name} is a link that leads out of the repository, where harness-lint does not look")
    source = job.tree.get_even_if_ignored(real)
    # A harness loads a file whether or not git ignores it, or the config excludes it.
    tree = (
        job.tree.with_files({real: source.content})
        if source and not (job.tree.lists(real) or job.tree.is_personal(real))
        else job.tree
    )
    graph, project = LoadGraph(as_configured(tree, job.config)), Project(job.tree, job.config)
    reasons = reasons_by_path(graph)
    paths = (
        [real] if source else sorted(filter(Scope(job.scope.root, frozenset({real} - {"."})).covers, reasons))
    )
    if not paths:
        return "No harness loads a file in this folder.\n"
    signs = signs_of_use(graph.harness_files, job.config.harnesses)
    in_use = project.in_use | {file.harness.id for file in signs if file.source.path == real}
    remarks = {each: _why_not_linted(each, project) for each in paths if each in reasons}
    return "\n".join(
        render_explanation(each, reasons.get(each, ()), in_use, remarks.get(each, "")) for each in paths
    )


def _why_not_linted(path: str, project: Project) -> str:
    if not (project.tree.lists(path) or project.tree.is_personal(path)):
        return "harness-lint does not check it, because git ignores it."
    if not project.graph.admits(path, project_of(path)):
        return "harness-lint does not check it, because it is excluded, by the config or as test data."
    return ""
