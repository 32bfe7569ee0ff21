"""The hook that runs after an agent's edit. tests/real_harnesses shows that its answer reaches the model."""

import json
import os
import subprocess
import sys
from unittest import mock

import pytest

from harness_lint.harnesses import HARNESSES
from tests.support.credentials import credential
from tests.support.projects import (
    COMMAND,
    COMMIT,
    URL,
    environment_with_home,
    harness_lint,
    posix_only,
    snapshot,
    write_fixture,
    write_project,
)

LEAK = "Use {{secret:github}}.\n"
PATCH = "*** Begin Patch\n*** Update File: old.md\n*** Move to: AGENTS.md\n*** End Patch\n"
SETTINGS = ".claude/settings.json"
INIT = ("init", "--agent-hook", "--repo", URL, "--rev", COMMIT)


def writing(path, **more):
    return {"tool_name": "Write", "tool_input": {"file_path": str(path)}, **more}


def answer(root, event, harness="claude-code", *more, **options):
    stdin = event if isinstance(event, str) else json.dumps({"cwd": str(root)} | event)
    run = harness_lint(root, "agent-hook", "--harness", harness, *more, stdin=stdin, **options)
    assert run.status == 0
    return run.json if run.stdout else None


@pytest.mark.parametrize(
    ("harness", "event"),
    [
        ("claude-code", writing("AGENTS.md")),
        ("codex", {"tool_name": "apply_patch", "tool_input": {"command": PATCH}}),
        ("gemini", writing("AGENTS.md", tool_name="replace")),
        ("copilot", {"toolName": "create", "toolArgs": {"path": "AGENTS.md"}}),
        ("copilot", {"toolName": "edit", "toolArgs": '{"path": "AGENTS.md"}'}),
        ("copilot", {"toolName": "apply_patch", "toolArgs": PATCH}),
        ("copilot", {"tool_name": "editFiles", "tool_input": {"files": ["a.py", "AGENTS.md"]}}),
        ("claude-code", {"tool_name": "Edit", "tool_input": PATCH.replace("\n", "\r\n")}),
        ("opencode", {"args": {"filePath": "AGENTS.md"}}),
    ],
)
def test_the_model_is_told_of_the_edited_file_alone_and_not_of_the_secret(tmp_path, harness, event):
    said = answer(write_project(tmp_path, {"AGENTS.md": LEAK, "GEMINI.md": LEAK, "a.py": ""}), event, harness)
    reason = said.pop("reason")
    assert (said, "AGENTS.md:1:5: error[SECRET_LITERAL]" in reason) == ({"decision": "block"}, True)
    assert ("GEMINI.md" in reason, credential("github")[-8:] in reason) == (False, False)


@pytest.mark.parametrize("harness", ["cursor", "claude-code"])
def test_cursor_gets_its_own_form_of_answer(tmp_path, harness):
    root = write_project(tmp_path, {"AGENTS.md": LEAK})
    assert list(answer(root, writing("AGENTS.md", cursor_version="2"), harness)) == ["additional_context"]


def hook_running(script):
    return {"json": {"version": 1, "hooks": {"postToolUse": [{"bash": f"python {script}"}]}}}


@pytest.mark.parametrize(
    ("path", "files"),
    [
        ("docs/style.md", {"CLAUDE.md": "@docs/style.md\n"}),
        ("tools/guard.py", {".github/hooks/a.json": hook_running("tools/guard.py")}),
        (
            "api/mcp/a.js",
            {"api/.mcp.json": {"json": {"mcpServers": {"a": {"command": "node", "args": ["mcp/a.js"]}}}}},
        ),
        ("pdf/scripts/a.py", {"pdf/SKILL.md": "---\nname: pdf\ndescription: Reads.\n---\n"}),
        (".cursorrules", {}),
    ],
)
def test_a_file_that_a_harness_file_leads_to_counts(tmp_path, path, files):
    assert path in answer(write_project(tmp_path, files | {path: LEAK}), writing(tmp_path / path))["reason"]


@pytest.mark.parametrize(
    "event",
    [
        *map(
            writing,
            ("src/a.py", "README.md", "gone.md", "CLAUDE.md", "a\0.md", ".claude/settings.local.json"),
        ),
        writing("AGENTS.md", tool_name="Read"),
        {"tool_input": {"file_path": 1}},
        *("", "[]", "{", "[" * 100_000),
    ],
    ids=lambda event: str(event)[:60],
)
def test_it_is_silent_when_there_is_nothing_to_say(tmp_path, event):
    files = dict.fromkeys(("AGENTS.md", "src/a.py", "README.md"), LEAK) | {
        "CLAUDE.md": "Be brief.\n",
        ".gitignore": "*.local.json\n",
        ".claude/settings.local.json": {"text": '{"env": {"TOKEN": "{{secret:github}}"}}', "untracked": True},
        ".github/README": "",
    }
    assert answer(write_project(tmp_path, files), event) is None


def test_it_says_nothing_of_accepted_findings_or_of_the_pins(tmp_path):
    root = write_project(tmp_path, {"CLAUDE.md": "See /home/mlopez/shop/a.md.\n"})
    assert [harness_lint(root, command).status for command in ("baseline", "pin")] == [0, 0]
    (root / "CLAUDE.md").write_text("Be brief.\nSee /home/mlopez/shop/a.md.\n")
    assert (harness_lint(root).status, answer(root, writing("CLAUDE.md"))) == (1, None)


def test_a_long_answer_fits_and_starts_with_the_worst(tmp_path):
    text = "".join(f"See /home/mlopez/shop{number}/a.md.\n" for number in range(200)) + LEAK
    reason = answer(write_project(tmp_path, {"CLAUDE.md": text}), writing("CLAUDE.md"))["reason"]
    assert (len(reason) < 10_000, "SECRET_LITERAL" in reason.splitlines()[1]) == (True, True)


def test_the_home_folder_is_read_only_on_request(tmp_path):
    home = write_project(tmp_path / "home", {SETTINGS: "{", "a.py": ""}, use_git=False)
    root, event = write_project(tmp_path / "shop", {}), writing(home / SETTINGS)
    assert [answer(root, each, home=home) for each in (event, writing(home / "a.py"))] == [None, None]
    assert f"~/{SETTINGS}" in answer(root, event, "claude-code", "--user", home=home)["reason"]


@pytest.mark.parametrize("arguments", [["--harness", "codex"], ["--harness", "none"], []])
def test_its_own_trouble_never_stops_the_agent(tmp_path, arguments):
    root = write_project(tmp_path, {"AGENTS.md": LEAK, ".harness-lint.toml": "["})
    run = harness_lint(root, "agent-hook", *arguments, stdin=json.dumps(writing("AGENTS.md")))
    assert (run.status, run.stdout, len(run.stderr.splitlines())) == (0, "", 1)


def test_a_person_at_a_terminal_is_not_left_waiting(tmp_path):
    with mock.patch("harness_lint.cli.commands.agent_hook.sys") as system:
        system.stdin.isatty.return_value = True
        assert "init --agent-hook" in harness_lint(tmp_path, "agent-hook", "--harness", "codex").stderr


@pytest.mark.parametrize(("path", "is_linted"), [("src/a.py", False), ("AGENTS.md", True)])
def test_an_ordinary_source_file_costs_no_slow_import(tmp_path, path, is_linted):
    root = write_project(tmp_path, {path: LEAK, ".mcp.json": "{}"})
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "agent-hook", "--harness", "codex"]
    done = subprocess.run(
        command, cwd=root, input=json.dumps(writing(path)), text=True, capture_output=True, check=True
    )
    assert (" click" in done.stderr, "SECRET_LITERAL" in done.stdout) == (is_linted, is_linted)


@pytest.mark.parametrize(
    "harness", [each for each in HARNESSES.values() if each.agent_hook], ids=lambda each: each.id
)
def test_init_adds_a_hook_that_passes_the_lint_and_keeps_the_rest(tmp_path, harness):
    root = write_fixture(tmp_path, f"{harness.id}/clean")
    before = harness_lint(root, "import", ".", "--from", harness.id).json["manifests"]
    assert harness_lint(root, *INIT).status == 0
    once = snapshot(root)
    assert (harness_lint(root, *INIT).status, snapshot(root)) == (0, once)
    assert [path for path, (_, content) in once.items() if b"agent-hook" in content] == [
        harness.agent_hook.path
    ]
    assert harness_lint(root, "--fail-on", "info").status == 0
    after = harness_lint(root, "import", ".", "--from", harness.id).json["manifests"]
    assert len(after) == len(before) + bool(harness.search_path_of(harness.agent_hook.path))


def test_a_harness_that_runs_claude_codes_hooks_gets_none_of_its_own(tmp_path):
    root = write_project(
        tmp_path, dict.fromkeys(("CLAUDE.md", ".github/copilot-instructions.md", ".cursorrules"), "A.\n")
    )
    assert "harness-lint pin" not in harness_lint(root, *INIT).stdout
    assert [path for path, (_, content) in snapshot(root).items() if b"agent-hook" in content] == [SETTINGS]


def test_a_harness_that_has_both_hooks_hears_it_once(tmp_path):
    root = write_project(tmp_path, {".github/copilot-instructions.md": LEAK})
    event, copilot = writing(".github/copilot-instructions.md"), {"COPILOT_PROJECT_DIR": str(root)}
    assert answer(root, event, **copilot)
    harness_lint(root, "pin")
    assert "harness-lint pin" in harness_lint(root, *INIT).stdout
    assert (answer(root, event, **copilot), bool(answer(root, event, "copilot", **copilot))) == (None, True)


@posix_only
def test_a_teammate_without_harness_lint_notices_nothing(tmp_path):
    harness_lint(write_project(tmp_path, {"CLAUDE.md": "Be brief.\n"}), *INIT)
    [group] = json.loads((tmp_path / SETTINGS).read_text())["hooks"]["PostToolUse"]
    environment = environment_with_home(tmp_path) | {"PATH": os.defpath}
    command = ["sh", "-c", group["hooks"][0]["command"]]
    done = subprocess.run(command, input=b"a" * 1_000_000, env=environment, capture_output=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize(
    "files",
    [
        {SETTINGS: "{"},
        {SETTINGS: '{"hooks": []}'},
        {SETTINGS: '{"hooks": {"PostToolUse": {}}}'},
        {SETTINGS: '{"a": 1, "a": 2}'},
        {".opencode/plugins/harness-lint.js": "// mine\n", "opencode.json": "{}"},
    ],
)
def test_init_writes_nothing_if_a_config_cannot_take_the_hook(tmp_path, files):
    before = snapshot(write_project(tmp_path, files))
    run = harness_lint(tmp_path, *INIT)
    assert (run.status, next(iter(files)) in run.stderr, snapshot(tmp_path)) == (2, True, before)


def test_init_says_how_to_name_a_harness(tmp_path):
    assert "`harnesses`" in harness_lint(write_project(tmp_path, {"AGENTS.md": "Be brief.\n"}), *INIT).stdout


def test_init_names_a_harness_that_can_get_no_agent_hook(tmp_path):
    printed = harness_lint(write_project(tmp_path, {".kiro/steering/a.md": "Be brief.\n"}), *INIT).stdout
    assert ("Kiro" in printed, "`harnesses`" in printed) == (True, False)


def test_a_copy_from_a_wheel_can_still_add_the_agent_hook(tmp_path):
    with mock.patch("harness_lint.setup.origin._direct_url", dict):
        run = harness_lint(write_project(tmp_path, {"CLAUDE.md": "Be brief.\n"}), "init", "--agent-hook")
    assert (run.status, "--repo" in run.stdout, sorted(snapshot(tmp_path))) == (
        0,
        True,
        [SETTINGS, "CLAUDE.md"],
    )
