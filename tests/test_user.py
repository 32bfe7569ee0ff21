"""What `--user` reads and writes. Its findings are in the cases."""

import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.json_extract import extract
from harness_lint.syntax.source import Source
from tests.support.projects import harness_lint, posix_only, snapshot, write_project

SETTINGS = ".claude/settings.json"
MISSPELT = {"json": {"hooks": {"PostToolCall": [{"hooks": [{"type": "command", "command": "make"}]}]}}}
PRIVATE = dict.fromkeys(
    """.claude/.credentials.json .claude/projects/shop/memory/a.md .claude/history.jsonl .codex/auth.json
    .codex/sessions/a.jsonl .gemini/oauth_creds.json .gemini/.env .copilot/config.json .ssh/id_rsa
    .local/share/opencode/auth.json .claude/skills/notes/.env notes/AGENTS.md""".split(),
    "{{secret:github}}",
)
_opened = []
sys.addaudithook(
    lambda event, arguments: _opened[-1].add(str(arguments[0])) if _opened and event == "open" else None
)


@pytest.fixture
def user(tmp_path):
    class User:
        home = write_project(tmp_path / "home", {}, use_git=False)
        project = write_project(tmp_path / "shop", {"CLAUDE.md": "Be brief.\n"})

        def has(self, files):
            write_project(self.home, files, use_git=False)

        def runs(self, *arguments, folder=project, **variables):
            return harness_lint(folder, *map(str, arguments), "--user", home=self.home, **variables)

        def paths(self, *arguments, **options):
            return [
                each["path"] for each in self.runs(*arguments, "--format", "json", **options).json["findings"]
            ]

    return User()


@posix_only
@pytest.mark.parametrize("folder", ["shop", "home", "home/.claude"])
@pytest.mark.parametrize("command", [["check"], ["context", "--harness", "claude-code"]])
def test_no_login_or_transcript_is_opened_whatever_leads_to_it(user, tmp_path, folder, command):
    hook = {"type": "command", "command": "sh ~/.ssh/id_rsa ~/.codex/auth.json"}
    ways = {
        SETTINGS: {"json": {"hooks": {"Stop": [{"hooks": [hook]}]}}},
        ".claude/CLAUDE.md": "@.credentials.json\n@projects/shop/memory/a.md\n@~/.ssh/id_rsa\n",
        ".claude/rules/a.md": {"symlink": "../../.codex/auth.json"},
        ".claude/rules/b.md": {"symlink": "/etc/passwd"},
    }
    user.has(PRIVATE | ways)
    _opened.append(set())
    run = user.runs(*command, folder=tmp_path / folder)
    opened = {path.removeprefix(f"{user.home}/") for path in _opened.pop()}
    assert (run.status, SETTINGS in opened, opened & {*PRIVATE, "/etc/passwd"}) == (0, True, set())


def test_only_the_servers_are_taken_from_claude_codes_state(user):
    broken = {"url": "https://example.com"}
    projects = {
        "/other": {"mcpServers": {"other": broken}},
        user.project.as_posix(): {"history": ["a prompt"], "mcpServers": {"local": broken}},
    }
    text = json.dumps({"email": "a prompt", "projects": projects, "mcpServers": {"own": broken}})
    user.has({".claude.json": text})
    findings = user.runs("--format", "json").json["findings"]
    assert [(text[each["column"] - 1 :][:5], each["fix"]) for each in findings] == [
        ('"loca', None),
        ('"own"', None),
    ]
    assert "a prompt" not in user.runs("--format", "markdown").output


def test_a_server_for_one_project_hides_the_projects_and_the_users(user):
    def servers(command):
        return {"mcpServers": {"a": {"command": command}}}

    user.has(
        {".claude.json": {"json": servers("own") | {"projects": {user.project.as_posix(): servers("local")}}}}
    )
    write_project(user.project, {".mcp.json": {"json": servers("shared")}})
    lines = user.runs("context", "--harness", "claude-code").stdout.splitlines()
    assert {"local", "shared", "own"}.intersection(lines) == {"local"}


def test_a_state_that_does_not_parse_shows_none_of_its_words(user):
    user.has({".claude.json": '{\n  "a": true,\n  "history": "a prompt" "more": unquoted\n}'})
    run = user.runs()
    assert ("~/.claude.json:3:25" in run.stdout, "prompt" in run.output, "unquoted" in run.output) == (
        True,
        False,
        False,
    )


@given(
    st.recursive(
        st.text(max_size=3), lambda inner: st.dictionaries(st.sampled_from(["aa", "bb", "é"]), inner)
    ),
    st.sampled_from([None, 0, 2]),
    st.sampled_from(["", "\n "]),
)
def test_an_extract_keeps_its_values_at_their_places(value, indent, start):
    whole = Source("a", start + json.dumps({"é": value, "aa": value, "bb": {"aa": value}}, indent=indent))
    part = Source("a", extract(whole.text, {"x": ["aa"], "y": ["bb", "aa"], "z": ["cc"]}))

    def place(source, *keys):
        return source.lines.position(source.parse(STRICT_JSON).value_span(keys).start)

    assert part.parse(STRICT_JSON).value == {"x": value, "y": value}
    assert (place(part, "x"), place(part, "y")) == (place(whole, "aa"), place(whole, "bb", "aa"))


@pytest.mark.parametrize("named", [[], ["."], [".claude"]])
def test_a_fix_leaves_a_file_at_home_that_is_not_named(user, named):
    user.has({SETTINGS: MISSPELT})
    before = snapshot(user.home)
    run = user.runs("--fix", "--unsafe-fixes", *(user.home / each for each in named))
    assert (run.status, "only if the command names it" in run.stderr, snapshot(user.home)) == (
        1,
        True,
        before,
    )


@posix_only
def test_a_named_file_at_home_is_fixed_through_its_link(user):
    user.has(
        {"dotfiles/a.json": MISSPELT, SETTINGS: {"symlink": "../dotfiles/a.json"}, ".cursor/mcp.json": "{"}
    )
    assert user.paths("--fix", "--unsafe-fixes", user.home / SETTINGS) == []
    assert ((user.home / SETTINGS).is_symlink(), "PostToolUse" in (user.home / SETTINGS).read_text()) == (
        True,
        True,
    )


@pytest.mark.parametrize(("folder", "shown"), [("home/.claude-work", "~/.claude-work"), ("other", None)])
def test_a_variable_moves_a_folder(user, tmp_path, folder, shown):
    user.has({SETTINGS: "{"})
    moved = write_project(tmp_path / folder, {"settings.json": MISSPELT, ".claude.json": "{"}, use_git=False)
    shown = shown or moved.as_posix()
    assert user.paths(CLAUDE_CONFIG_DIR=str(moved)) == [f"{shown}/.claude.json", f"{shown}/settings.json"]
    assert user.paths("--fix", "--unsafe-fixes", moved / "settings.json", CLAUDE_CONFIG_DIR=str(moved)) == []


@pytest.mark.parametrize("path", [".claude.json", ".claude/.credentials.json", "notes.md"])
def test_a_report_never_overwrites_a_file_at_home(user, path):
    user.has({".claude/CLAUDE.md": "@~/notes.md\n", path: "{}"})
    assert (user.runs("--output", user.home / path).status, (user.home / path).read_text()) == (2, "{}")


def test_a_home_folder_under_git_is_not_the_project(user):
    write_project(user.home, {"shop/.mcp.json": "{", "other/.mcp.json": "{", SETTINGS: "{"})
    assert user.paths(folder=user.home / "shop") == [".mcp.json", f"~/{SETTINGS}"]
    assert user.paths(".mcp.json", folder=user.home / "shop") == [".mcp.json"]
    assert user.runs("../other/.mcp.json", folder=user.home / "shop").status == 2


def test_a_worktree_in_a_harnesss_folder_is_a_project(user):
    worktree = write_project(user.home / ".codex/worktrees/a/shop", {".mcp.json": "{"})
    assert user.paths(".mcp.json", folder=worktree) == [".mcp.json"]


def test_a_companys_deny_rule_is_not_met_by_the_users_settings(user, tmp_path):
    (company := tmp_path / "company.toml").write_text('[deny]\nclaude-code = ["WebFetch"]\n')
    user.has({SETTINGS: {"json": {"permissions": {"deny": ["WebFetch"]}}}})
    assert user.paths("--enforce", company) == [SETTINGS]


def test_a_report_of_ones_own_in_a_harnesss_folder_can_be_written_again(user):
    user.has({".claude/report.txt": ""})
    assert user.runs("--output", user.home / ".claude/report.txt").status == 0


def test_two_projects_are_refused(user, tmp_path):
    run = user.runs(user.project, write_project(tmp_path / "other", {}))
    assert (run.status, "one project" in run.stderr) == (2, True)


def test_standard_input_is_compared_with_the_pins_without_the_users_files(user):
    user.has({".claude/CLAUDE.md": "Mine.\n"})
    harness_lint(user.project, "pin")
    found = [
        user.paths("--stdin-filename", "CLAUDE.md", stdin=text) for text in ("Be brief.\n", "Be long.\n")
    ]
    assert found == [[], ["CLAUDE.md"]]
