"""`harness-lint agent-hook`."""

import json
import os
import sys
from pathlib import Path

import click

from harness_lint.cli.home_folder import path_in_home
from harness_lint.cli.jobs import jobs_for, status_of
from harness_lint.cli.shared_options import user_option
from harness_lint.cli.streams import write_data
from harness_lint.cli.trees import tree_of_one_person
from harness_lint.engine.lint import Linter
from harness_lint.engine.result import Finding
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.reports.agent_report import render_for_the_agent
from harness_lint.setup.agent_hooks import has_agent_hook
from harness_lint.tree.disk import DiskTree
from harness_lint.tree.git import git_top_level
from harness_lint.triage.edits import edited_files, event_in
from harness_lint_rules import FOR_A_PERSON_TO_SETTLE


@click.command("agent-hook")
@click.option(
    "--harness",
    type=click.Choice([name for name, harness in HARNESSES.items() if harness.agent_hook]),
    required=True,
    help="The harness whose config declares the hook.",
)
@user_option
def agent_hook(harness: str, user: bool) -> int:
    """Tell an agent what is wrong with its last edit.

    A harness runs this after each edit, with the edit on standard input. `init --agent-hook` sets that up.
    It always exits 0.
    """
    if sys.stdin.isatty():
        raise click.UsageError(
            "agent-hook is run by a harness; `harness-lint init --agent-hook` sets that up"
        )
    event = event_in(sys.stdin.buffer.read())
    caller = next((each for each in HARNESSES.values() if _has_sent(each, event)), HARNESSES[harness])
    if caller.id != harness and _runs_its_own_too(caller):
        return 0
    assert caller.agent_hook
    if findings := _findings_in(edited_files(event), user=user):
        write_data(json.dumps(caller.agent_hook.answer(render_for_the_agent(findings))) + "\n")
    return 0


def _has_sent(harness: Harness, event: dict[str, object]) -> bool:
    hook = harness.agent_hook
    return bool(hook and (hook.telling_key in event or os.environ.get(hook.telling_variable)))


def _runs_its_own_too(caller: Harness) -> bool:
    here = Path.cwd().resolve()
    return has_agent_hook(caller, DiskTree(git_top_level(here) or here))


def _findings_in(paths: list[str], *, user: bool) -> list[Finding]:
    """Return the findings that would fail a run."""
    in_home = list(filter(path_in_home, paths))
    in_projects = [path for path in paths if path not in in_home]
    jobs = (
        jobs_for(in_projects, ignore=FOR_A_PERSON_TO_SETTLE, open_tree=tree_of_one_person)
        if in_projects
        else []
    )
    jobs += jobs_for(in_home, ignore=FOR_A_PERSON_TO_SETTLE, user=True) if in_home and user else []
    findings = []
    for job in jobs:
        result = Linter(job).result()
        if status_of(result):
            findings += [each for each in result.findings if each.severity.reaches(job.config.fail_on)]
    return findings
