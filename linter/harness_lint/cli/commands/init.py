"""`harness-lint init`."""

from pathlib import Path

import click

from harness_lint.cli.jobs import config_and_rules
from harness_lint.cli.streams import write_text
from harness_lint.project.own_files import PINS_FOLDER
from harness_lint.project.project import Project
from harness_lint.reports.terminal import printable
from harness_lint.secrets.masking import mask_found
from harness_lint.setup.agent_hooks import add_agent_hooks, harnesses_to_hook
from harness_lint.setup.ci import add_to_ci
from harness_lint.setup.git_hook import add_git_hook
from harness_lint.setup.origin import UNPINNED, NoOriginError, Origin, find_origin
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
@click.option("--agent-hook", is_flag=True, help="Also tell the agent of its own mistakes, after each edit.")
def init(folder: Path, repo: str | None, rev: str | None, agent_hook: bool) -> int:
    """Set up a check of each commit and each pull request.

    The hook goes into the config of pre-commit, husky or lefthook, and the job into GitHub's or GitLab's CI.
    """
    root = git_top_level(folder.resolve()) or folder.resolve()
    tree = DiskTree(root)
    config, _ = config_and_rules(root, tree)
    for_agents, remarks = _for_agents(Project(tree, config)) if agent_hook else ([], [])
    try:
        origin = find_origin(repo, rev)
        planned = [add_git_hook(tree, origin), *add_to_ci(tree, origin), agree_with_prettier(tree)]
        steps = [step for step in planned if step]
        if any(step.content for step in steps):
            remarks = [*_next_steps(steps, origin), *remarks]
    except NoOriginError as error:
        if not for_agents:
            raise
        steps, remarks = [], [f"Commits and CI were not set up: {error}.", *remarks]
    for step in (*steps, *for_agents):
        if step.content is not None:
            write_files(root, [NewContent(step.path, step.content, step.was, is_a_program=step.is_a_program)])
        _say(f"{step.path}: {step.outcome}.")
    if remarks:
        _say("", *remarks)
    return 0


def _for_agents(project: Project) -> tuple[list[Step], list[str]]:
    """Return the steps that add the agent hook, and what to tell the user."""
    if not (harnesses := harnesses_to_hook(project)):
        advice = "Name it under `harnesses` in the config."
        return [], [f"No file shows which harness you use, so no agent hook was added. {advice}"]
    steps = list(add_agent_hooks(harnesses, project.tree))
    remarks = [f"There is no agent hook for {each.title}." for each in harnesses if not each.agent_hook]
    if any(step.content for step in steps):
        remarks.append(
            "The agent hook needs `harness-lint` on PATH. A harness may ask you to trust it first."
        )
        if project.tree.has_folder(PINS_FOLDER):
            remarks.append("The pins list each hook, so run `harness-lint pin`.")
    return steps, remarks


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
