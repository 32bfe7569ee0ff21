"""`harness-lint sync`."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from harness_lint.cli.given_files import config_finder
from harness_lint.cli.jobs import job_around, require_whole, without_drafts
from harness_lint.cli.shared_options import config_option
from harness_lint.cli.streams import write_data, write_stderr
from harness_lint.conversion.config_draft import UnusableConfigError
from harness_lint.engine.lint import Job
from harness_lint.errors import RunError
from harness_lint.project.own_files import CONFIG_FILE, PINS_FOLDER
from harness_lint.project.project import Project
from harness_lint.reports.diff import diff_of_changes
from harness_lint.reports.sync_report import describe_sync
from harness_lint.sync.changes import Changes, changes_for
from harness_lint.sync.planning import plan_sync
from harness_lint.tree.git import git_ignores_any, git_top_level
from harness_lint.tree.tree import Tree
from harness_lint.tree.writing import write_files
from harness_lint_rules import RULES


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(exists=True, file_okay=False))
@click.option("--diff", is_flag=True, help="Show the changes, and write nothing.")
@click.option("--force", is_flag=True, help="Replace or delete a copy even if somebody edited it.")
@click.option(
    "--keep",
    metavar="FILE",
    multiple=True,
    help="Keep the edited copies in this file as the harness's own. They no longer follow the source.",
)
@config_option
def sync(folder: str | None, diff: bool, force: bool, keep: Sequence[str], config_file: str | None) -> int:
    """Keep other harnesses' copies in step with one harness.

    This adds, updates and deletes the copies that `[sync]` in the config asks for, in DIR's whole repository.
    """

    def open_job() -> list[Job]:
        return [job_around(folder, config_finder(config_file, isolated=False))[0]]

    [job] = open_job() if diff else without_drafts(open_job)
    root = job.scope.root
    if not job.config.sync:
        raise RunError(
            f"nothing says what to sync; give {CONFIG_FILE} a table `[sync]`, "
            'with lines such as `from = "claude-code"` and `to = ["codex"]`'
        )
    try:
        project = Project(job.tree, job.config).shared
        plan = plan_sync(project, RULES, force=force, keep=[_from_the_root(path, root) for path in keep])
        changes = changes_for(plan)
    except UnusableConfigError as error:
        raise RunError(f"{error}; nothing is changed") from None
    require_whole(job, "the copies")
    for each in diff_of_changes(changes.copies, job) if diff else ():
        write_data(each)
    for writes in () if diff else changes.rounds:
        write_files(root, writes)
    write_stderr(describe_sync(plan, changes, list(_advice(changes, root, job.tree)), is_written=not diff))
    return int(plan.is_unfinished or (diff and bool(changes.copies)))


def _from_the_root(path: str, root: Path) -> str:
    """A path that is not in the working folder is taken to start from the root, as those in messages do."""
    return Path(os.path.relpath(os.path.realpath(path), root) if os.path.lexists(path) else path).as_posix()


def _advice(changes: Changes, root: Path, tree: Tree) -> Iterator[str]:
    paths = [each.path for writes in changes.rounds for each in writes if each.content is not None]
    if paths and git_top_level(root) and git_ignores_any(root, paths):
        yield "Git ignores some of these files, so your colleagues will not get them. Correct .gitignore."
    if changes.copies and tree.has_folder(PINS_FOLDER):
        yield "The pins cover the copies too, so run `harness-lint pin`."
