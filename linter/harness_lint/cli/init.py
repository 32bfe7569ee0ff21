"""`harness-lint init`."""

from pathlib import Path

import click

from harness_lint.cli.jobs import config_and_rules
from harness_lint.cli.streams import write_text
from harness_lint.reports.terminal import printable
from harness_lint.secrets.masking import mask_found
from harness_lint.setup.ci import add_to_ci
from harness_lint.setup.git_hook import add_git_hook
from harness_lint.setup.origin import UNPINNED, Origin, find_origin
from harness_lint.setup.prettier import agree_with_prettier
from harness_lint.setup.step import Step
from harness_lint.tree.disk import DiskTree
from harness_lint.tree.git import git_top_level
from harness_lint.tree.writing import NewContent, write_files


@click.command()
@click.argument(
    "folder", metavar="[DIR]", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--repo", metavar="URL", help="harness-lint's git URL.  [default: where this copy came from]")
@click.option("--rev", metavar="COMMIT", help="The commit or tag to pin.  [default: this copy's]")
def init(folder: Path, repo: str | None, rev: str | None) -> int:
    """Check each commit, and each pull request.

    The hook goes into the config of pre-commit, husky or lefthook, and the job into GitHub's or GitLab's CI.
    """
    root = git_top_level(folder.resolve()) or folder.resolve()
    origin = find_origin(repo, rev)
    tree = DiskTree(root)
    config_and_rules(root, tree)  # stop here if the config is invalid
    planned = [add_git_hook(tree, origin), *add_to_ci(tree, origin), agree_with_prettier(tree)]
    steps = [step for step in planned if step]
    for step in steps:
        if step.content is not None:
            write_files(root, [NewContent(step.path, step.content, step.was, is_a_program=step.is_a_program)])
        _say(f"{step.path}: {step.outcome}.")
    if any(step.content for step in steps):
        _say("", *_next_steps(steps, origin))
    return 0


def _next_steps(done: list[Step], origin: Origin) -> list[str]:
    steps = [
        "Next:",
        *(f"  {each.turned_on_by:23}turns the hook on in this clone" for each in done if each.turned_on_by),
        "  harness-lint --fix     makes the safe fixes",
        "  harness-lint baseline  accepts the findings that remain",
    ]
    if origin.is_local:
        steps.append(
            f"{origin.url} is on this machine only. For others and for CI, put a git URL in its place."
        )
    if origin.revision == UNPINNED:
        steps.append(f"`{UNPINNED}` is a branch, and will move. Put a commit in its place.")
    return steps


def _say(*lines: str) -> None:
    write_text("".join(printable(mask_found(line)) + "\n" for line in lines))
