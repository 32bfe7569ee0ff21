"""Add a GitHub workflow that runs the Action."""

import re
from pathlib import Path

from harness_lint.setup.origin import Origin
from harness_lint.setup.step import RUNS_US_ALREADY, Step
from harness_lint.syntax.regex import regex
from harness_lint.syntax.yaml_scalar import as_scalar
from harness_lint.tree.disk import DiskTree
from harness_lint.tree.git import git_says

FOLDER = ".github/workflows/"
PATH = f"{FOLDER}harness-lint.yml"
_ON_GITHUB = regex(r"(?:\w+://)?(?:git@)?github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?")
_RUNS_US = regex(r"^[ \t-]*(?:uses|run):[^#\n]*\bharness-lint\b", re.MULTILINE)

_WORKFLOW = """\
name: harness-lint

on:
  pull_request:
  push:
    branches: [{branches}]

permissions:
  contents: read

jobs:
  harness-lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
{steps}"""
_FROM_GITHUB = """\
      - uses: {repository}@{revision}
"""
# `uses` reaches only repositories on GitHub, and folders of the workspace.
_FROM_ELSEWHERE = """\
      - name: Fetch harness-lint
        env:
          URL: {url}
          REVISION: {revision}
        run: |
          git clone --quiet -- "$URL" .harness-lint-action
          git -C .harness-lint-action checkout --quiet "$REVISION"
      - uses: ./.harness-lint-action # zizmor: ignore[self-repository]
"""


def add_workflow(tree: DiskTree, origin: Origin) -> Step:
    for path in tree.under(FOLDER):
        source = tree.get(path) if path.endswith((".yml", ".yaml")) else None
        if source and _RUNS_US.search(source.text):
            return Step(path, RUNS_US_ALREADY)
    if tree.exists_on_disk(PATH):
        return Step(PATH, "is there already, and is left as it is")
    if on_github := _ON_GITHUB.fullmatch(origin.url):
        steps = _FROM_GITHUB.format(repository=on_github[1], revision=origin.revision)
    else:
        steps = _FROM_ELSEWHERE.format(url=as_scalar(origin.url), revision=as_scalar(origin.revision))
    text = _WORKFLOW.format(branches=_main_branches(tree.root), steps=steps)
    return Step.writing(PATH, None, text, "added the workflow")


def _main_branches(root: Path) -> str:
    """Guess the main branch. The current branch is no guide, since it is the one that adds the workflow."""
    default = git_says(root, "symbolic-ref", "--short", "refs/remotes/origin/HEAD").removeprefix("origin/")
    return as_scalar(default) if default else "main, master"
