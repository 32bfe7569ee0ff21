"""A copy that is out of step reaches people wherever the lint runs."""

import json

import pytest

from harness_lint.engine.baseline import Baseline
from harness_lint.engine.lint import Job, Linter
from harness_lint.project.config import Config, SyncConfig
from harness_lint.project.scope import Scope
from harness_lint.tree.tree import Tree
from harness_lint_rules import RULES
from tests.support.projects import commit, git, harness_lint, snapshot
from tests.support.syncing import SKILL, SKILL_COPY, Team, skill


@pytest.fixture
def team(tmp_path):
    team = Team(tmp_path, skill() | {".claude/skills/notes/a.md": "A\n"})
    team.sync()
    commit(tmp_path)
    return team


@pytest.mark.parametrize("option", ["--staged", "--staged-changes"])
def test_a_commit_needs_the_copy_as_well_as_the_source(team, option):
    team.save(skill("More.")).sync()
    git(team.root, "add", SKILL)
    assert "SYNC_STALE" in team.run(option).stdout
    git(team.root, "add", "--all")
    assert team.run(option).status == 0


def test_an_agent_that_edits_the_source_is_told_to_sync(team):
    event = {
        "cwd": str(team.save(skill("More.")).root),
        "tool_name": "Write",
        "tool_input": {"file_path": SKILL},
    }
    run = harness_lint(team.root, "agent-hook", "--harness", "claude-code", stdin=json.dumps(event))
    assert "harness-lint sync" in run.json["reason"]


def test_an_editor_marks_an_edit_to_a_copy(editor_in, tmp_path_factory):
    team = Team(tmp_path_factory.mktemp("synced"), skill() | {".claude/skills/notes/a.md": "A\n"})
    team.sync()
    editor = editor_in({path: content.decode() for path, (_, content) in snapshot(team.root).items()})
    assert editor.type(SKILL_COPY) == []
    editor.type(SKILL_COPY, skill("Edited.")[SKILL])
    editor.comes_to_show(SKILL_COPY, "SYNC_STALE")


def test_a_tree_in_memory_is_checked_too(tmp_path):
    config = Config(sync=SyncConfig("claude-code", ["codex"]))
    result = Linter(Job(Scope(tmp_path), Tree.of(skill()), config, RULES, Baseline())).result()
    assert [(each.code, each.path) for each in result.findings] == [("SYNC_STALE", SKILL_COPY)]
