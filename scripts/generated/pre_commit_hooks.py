"""The pre-commit hooks, whose file pattern covers every harness's locations."""

import re
from collections.abc import Iterator

from generated.markdown import NOTICE
from harness_lint.harnesses import HARNESSES
from harness_lint.harnesses.harness import Harness
from harness_lint.harnesses.other_tools import OTHER_NAMES
from harness_lint.project.own_files import PINS_FOLDER, SYNC_FOLDER

_HOOKS = """\
# {notice}
- id: harness-lint
  name: harness-lint
  description: Lint the changed files that steer AI coding agents.
  entry: harness-lint check
  language: python
  # Whole folders, since skills and hooks keep their scripts there.
  files: &harness-files |
    (?x)(^|/)(
      {anywhere}
    )|^(
      {in_the_root}
    )$
  types: []
  types_or: [file, symlink]
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: harness-lint-all
  name: harness-lint (whole repository)
  description: Lint every file that steers AI coding agents, whatever the commit changes.
  entry: harness-lint check
  language: python
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: harness-lint-commit
  name: harness-lint
  description: Lint what a commit changes or breaks in the files that steer AI coding agents.
  entry: harness-lint check --staged-changes
  language: python
  always_run: true
  # With `--all-files` and before a push, the names say which files count as changed.
  files: *harness-files
  types: []
  types_or: [file, symlink]
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
"""
# Skills with their supporting files, a plugin's scripts, and the usual names of a list of MCP servers.
_ELSEWHERE = (
    r"SKILL\.md$",
    "skills/",
    "references/",
    r"hooks/[^/]+\.(sh|py)$",
    r"[^/]*([Mm]cp|MCP|servers|desktop_config)[^/]*\.(jsonc?|toml)$",
)
_OR = "\n      |"


def pre_commit_hooks() -> str:
    harnesses = HARNESSES.values()
    anywhere = {
        *map(re.escape, (PINS_FOLDER, SYNC_FOLDER)),
        *(pattern for harness in harnesses for pattern in _patterns(harness)),
    }
    anywhere |= {*_ELSEWHERE, *(re.escape(name) + "(/|$)" for name in OTHER_NAMES)}
    in_the_root = {re.escape(name) for harness in harnesses for name in _names_in_the_root(harness)}
    return _HOOKS.format(
        notice=NOTICE, anywhere=_OR.join(sorted(anywhere)), in_the_root=_OR.join(sorted(in_the_root))
    )


def _patterns(harness: Harness) -> Iterator[str]:
    in_the_root = _names_in_the_root(harness)
    for location in (*harness.path_patterns, *harness.hook_code):
        if location.pattern not in in_the_root:
            depth = 2 if location.top in harness.shared_folders else 1
            yield re.escape("/".join(location.pattern.split("/")[:depth])) + "(/|$)"
    yield from (re.escape(each.location.pattern) + "$" for each in harness.skill_configs)
    yield from (f"[^/]*{re.escape(ending)}$" for ending in harness.telling_endings)
    if plugins := harness.plugins:
        for start in (*(each.location.literal_start for each in plugins.search_paths), *plugins.other_files):
            folder, slash, _ = start.partition("/")
            yield re.escape(folder) + (r"/.*\.(mdc?|json|toml)$" if slash else "$")


def _names_in_the_root(harness: Harness) -> list[str]:
    return [each.location.pattern for each in harness.wrong_paths if each.root_only]
