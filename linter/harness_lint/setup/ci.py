"""Add the lint to the CI that the repository uses: GitHub's, GitLab's or both."""

import shlex
from pathlib import Path

from harness_lint.setup import workflow
from harness_lint.setup.additions import with_yaml_value, yaml_in
from harness_lint.setup.origin import Origin
from harness_lint.setup.step import RUNS_US_ALREADY, Step, runs_us
from harness_lint.syntax.regex import regex
from harness_lint.syntax.source import Source
from harness_lint.syntax.values import Table, Value, lookup, strings_at
from harness_lint.tree.disk import DiskTree
from harness_lint.tree.git import git_says

_GITLAB = ".gitlab-ci.yml"
_ON_GITLAB = regex(r"(?:\w+://)?(?:[^/@]*@)?[\w.-]*gitlab")
_SCP_STYLE = regex(r"\A([\w.-]+@[\w.-]+):/?")
_AFTER_THE_HEADER = regex(r"(?ms)^spec:.*?^---[^\n]*\n")
_REPORT = "harness-lint.json"


def add_to_ci(tree: DiskTree, origin: Origin) -> list[Step]:
    remote = git_says(tree.root, "config", "--get", "remote.origin.url")
    if not (tree.get(_GITLAB) or _ON_GITLAB.match(remote)):
        return [workflow.add_workflow(tree, origin)]
    on_github = [workflow.add_workflow(tree, origin)] if tree.has_folder(workflow.FOLDER) else []
    return [_add_gitlab_job(tree.get(_GITLAB), origin), *on_github]


def _add_gitlab_job(source: Source | None, origin: Origin) -> Step:
    if source and runs_us(source):
        return Step(_GITLAB, RUNS_US_ALREADY)
    text = source.text if source else ""
    # A pipeline's inputs are a YAML document of their own, above the jobs.
    start = header.end() if (header := _AFTER_THE_HEADER.search(text)) else 0
    jobs = Source(_GITLAB, text[start:])
    job = _job(_stage(yaml_in(jobs).value), origin)
    changed = text[:start] + with_yaml_value(jobs, ("harness-lint",), job, "a job that runs harness-lint")
    return Step.writing(_GITLAB, source, changed, "added the job")


def _stage(pipeline: Value) -> str:
    """An included file may define the stages, and only `.pre` is sure to be among them."""
    if stages := strings_at(pipeline, "stages"):
        return next((each for each in ("lint", "test") if each in stages), stages[0])
    return ".pre" if lookup(pipeline, ["include"]) else "test"


def _job(stage: str, origin: Origin) -> Table:
    url = Path(origin.url).as_uri() if origin.is_local else _SCP_STYLE.sub(r"ssh://\1/", origin.url)
    return {
        "stage": stage,
        "image": "python:3",
        # The pipeline's own `before_script` and services are meant for its own image.
        "inherit": {"default": ["tags"]},
        "script": [
            shlex.join(["pip", "install", f"git+{url}@{origin.revision}"]),
            f"harness-lint --format gitlab --output {_REPORT} || harness-lint",
        ],
        "artifacts": {"when": "always", "reports": {"codequality": _REPORT}},
    }
