"""Copies follow their source, and what people wrote beside them stays."""

import json

import pytest

from harness_lint.harnesses import HARNESSES
from tests.support.credentials import credential
from tests.support.projects import posix_only, snapshot, write_fixture
from tests.support.syncing import (
    CONFIG,
    GEMINI,
    HOOKS,
    SERVERS,
    SETTINGS,
    SKILL,
    SKILL_COPY,
    TOML,
    Team,
    config,
    group,
    guards,
    servers,
    skill,
)
from tests.support.two_harnesses import PAIRS

EVERYTHING = {"CLAUDE.md": "Be brief.\n"} | skill() | servers(docs="1", wiki="1") | guards("make guard")


@pytest.mark.parametrize("source", HARNESSES)
def test_every_source_gives_all_the_others_a_clean_project_and_takes_it_back(tmp_path, source):
    team = Team(
        write_fixture(tmp_path, f"{source}/clean"), {}, [each for each in HARNESSES if each != source], source
    )
    before = team.files
    team.sync()
    assert team.run().status == 0, team.run().output
    assert team.files.items() > before.items()
    team.save(config(source=source)).sync()
    assert snapshot(tmp_path) | {CONFIG: None} == before | {CONFIG: None}


@pytest.mark.parametrize(("source", "target"), PAIRS)
def test_whatever_convert_made_is_taken_over(tmp_path, source, target):
    team = Team(write_fixture(tmp_path, f"{source}/clean"), {}, [target], source)
    before = team.files
    team.run("convert", "--from", source, "--to", target, "--write")
    assert "Took over" in team.sync().stderr
    team.save(config(source=source)).sync()
    assert snapshot(tmp_path) | {CONFIG: None} == before | {CONFIG: None}


def test_a_copy_that_another_targets_copy_makes_needless_goes(tmp_path):
    team = Team(tmp_path, skill())
    for target in ("gemini", "codex"):
        team.run("convert", "--from", "claude-code", "--to", target, "--write")
    team.sync()
    assert [path for path in team.files if "SKILL" in path and path != SKILL] == [SKILL_COPY]


def test_of_two_twins_that_the_source_loads_one_stays_the_original(tmp_path):
    team = Team(tmp_path, skill() | {SKILL_COPY: skill()[SKILL]}, ["claude-code", "codex"], "opencode")
    before = team.files
    team.sync()
    assert team.files == before
    team.save(config(source="opencode")).sync()
    assert team.text(SKILL_COPY)


def test_a_target_that_loads_the_source_or_can_import_it_gets_no_copy(tmp_path):
    files = {"CLAUDE.md": "Be brief.\n", ".claude/rules/tests.md": "Test it.\n"}
    team = Team(tmp_path, files, ["gemini", "copilot", "opencode"])
    team.sync()
    assert team.files.keys() - files.keys() == {CONFIG, "GEMINI.md", "opencode.json"}
    assert team.text("GEMINI.md") == "@CLAUDE.md\n\n@.claude/rules/tests.md\n"
    assert not team.save({"CLAUDE.md": "Be kind.\n"}).stale("info")


def test_the_set_up_that_needs_no_copies_stays_as_it_is(tmp_path):
    files = {"AGENTS.md": "Be brief.\n"} | dict.fromkeys(("CLAUDE.md", "GEMINI.md"), "@AGENTS.md\n")
    team = Team(tmp_path, files, [each for each in HARNESSES if each != "claude-code"])
    before = team.files
    team.sync()
    assert team.files == before


def test_an_import_for_one_target_does_not_deprive_another(tmp_path):
    team = Team(tmp_path, {"GEMINI.md": "Be brief.\n"}, ["claude-code", "opencode"], "gemini")
    team.sync()
    assert (team.text("CLAUDE.md"), team.text("AGENTS.md")) == ("@GEMINI.md\n", "Be brief.\n")


def test_an_instruction_file_that_the_source_does_not_load_is_not_passed_on(tmp_path):
    team = Team(tmp_path, {"CLAUDE.md": "Be brief.\n", "AGENTS.md": "Only for Codex.\n"})
    team.sync()
    assert team.text("GEMINI.md") == "@CLAUDE.md\n"


def test_diff_shows_the_changes_and_writes_nothing(tmp_path):
    team = Team(tmp_path, EVERYTHING)
    team.sync()
    assert (team.run("sync", "--diff").status, team.run("sync", "--diff").stdout) == (0, "")
    before = snapshot(team.save({SKILL: None} | servers(docs="2", wiki="1")).root)
    run = team.run("sync", "--diff")
    assert (run.status, snapshot(tmp_path)) == (1, before)
    assert f"--- a/{SKILL_COPY}\n+++ /dev/null\n" in run.stdout
    assert '-args = ["1"]\n+args = ["2"]\n' in run.stdout


OWN_FILES = {
    "comments": (
        TOML,
        "# ours\nmodel = \"a\"  # cheap\n\n[mcp_servers.own]\ncommand   = 'own'\n\n# last\n[tui]\n",
    ),
    "dotted keys": (TOML, 'mcp_servers.own.command = "own"\n'),
    "only a comment": (TOML, "# ours\n\n"),
    "CRLF and a BOM": (GEMINI, '\ufeff{\r\n  // ours\r\n  "ui": {"theme": "a"}\r\n}\r\n'),
    "tabs": (GEMINI, '{\n\t"mcpServers": {\n\t\t"own": { "command": "own", "args": ["a", "b"] }\n\t}\n}\n'),
    "one line": (GEMINI, '{"mcpServers":{"own":{"command":"own"}},"ui":{"theme":"a"}}'),
    "an empty key": (GEMINI, '{\n  "mcpServers": {}\n}\n'),
    "an empty object": (GEMINI, "{}\n"),
    "a hook": (
        HOOKS,
        '{\n    "hooks": {\n        "PreToolUse": [\n            '
        + json.dumps(group("make own"))
        + "\n        ]\n    }\n}\n",
    ),
}


@pytest.mark.parametrize(("path", "text"), OWN_FILES.values(), ids=OWN_FILES)
def test_peoples_own_config_is_as_it_was_once_the_copies_are_gone(tmp_path, path, text):
    team = Team(tmp_path, EVERYTHING | {path: text})
    team.sync()
    team.save(servers(docs="2", search="1") | guards("make check", "make lint")).sync()
    assert ("make lint" if path == HOOKS else "search-mcp") in team.text(path)
    assert "wiki" not in team.text(path)
    team.save({SERVERS: None, SETTINGS: None}).sync()
    assert team.text(path) == text


def test_copies_join_an_inline_table_and_leave_it(tmp_path):
    team = Team(tmp_path, servers(docs="1") | {TOML: 'mcp_servers = {own = {command = "own"}}\n'})
    team.sync()
    assert "docs-mcp" in team.text(TOML)
    team.save({SERVERS: None}).sync()
    assert team.text(TOML).replace("} }", "}}") == 'mcp_servers = {own = {command = "own"}}\n'


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (TOML, "[mcp_servers.wiki]", "# why\n[mcp_servers.wiki]"),
        (TOML, '"wiki-mcp"', '"wiki-mcp" # why'),
        (TOML, '["1"]\n\n', '[\n  "1", # why\n]\n\n'),
        (GEMINI, '"wiki":', '// why\n    "wiki":'),
        (GEMINI, '"wiki-mcp",', '"wiki-mcp", /* why */'),
    ],
)
def test_a_comment_outlives_the_copy_that_it_is_in(tmp_path, path, old, new):
    team = Team(tmp_path, servers(docs="1", wiki="1"))
    team.sync()
    for source in (servers(docs="2"), servers()):
        team.save(source) if "why" in team.text(path) else team.replace(path, old, new).save(source)
        team.sync()
        assert (team.text(path).count("why"), "wiki" in team.text(path)) == (1, False)


def test_a_changed_hook_keeps_its_place_among_peoples_own(tmp_path):
    team = Team(tmp_path, guards("make a", "make b"), ["codex"])
    team.sync()
    team.save({HOOKS: {"json": {"hooks": {"PreToolUse": [group("make a", "make own", "make b")]}}}})
    team.save(guards("make c", "make b")).sync()
    assert team.value(HOOKS)["hooks"] == {"PreToolUse": [group("make c", "make own", "make b")]}
    team.save({SETTINGS: {"json": {"hooks": {"PreToolUse": [group("make c", matcher="Edit")]}}}}).sync()
    assert team.value(HOOKS)["hooks"] == {
        "PreToolUse": [group("make own"), group("make c", matcher="apply_patch")]
    }


def test_a_deleted_copy_comes_back_and_is_not_taken_for_peoples_own_hook(tmp_path):
    own = {HOOKS: {"json": {"hooks": {"PreToolUse": [group("make own")]}}}}
    team = Team(tmp_path, EVERYTHING | own)
    team.sync()
    synced = team.files
    team.save(own | {SKILL_COPY: None, TOML: None}).sync("--force")
    assert team.files == synced


def test_peoples_own_file_in_a_copied_skill_stays(tmp_path):
    own = {".agents/skills/notes/own.md": "Ours.\n"}
    team = Team(tmp_path, skill())
    team.sync()
    team.save(own | skill("Draft more.")).sync()
    assert ("more" in team.text(SKILL_COPY), team.text(".gemini/skills/notes/SKILL.md")) == (True, None)
    team.save({".claude/skills/notes/own.md": "Theirs.\n"}).sync(status=1)
    assert team.text(SKILL_COPY)
    team.save({".claude/skills/notes/own.md": None, SKILL: None}).sync()
    assert [path for path in team.files if path != CONFIG] == list(own)


def test_a_file_of_a_skill_can_become_a_folder_and_back(tmp_path):
    team = Team(tmp_path, skill() | {".claude/skills/notes/more": "A\n"})
    team.sync()
    team.save({".claude/skills/notes/more": None, ".claude/skills/notes/more/a.md": "B\n"}).sync()
    assert team.text(".agents/skills/notes/more/a.md") == "B\n"
    team.save({".claude/skills/notes/more/a.md": None})
    (tmp_path / ".claude/skills/notes/more").rmdir()
    team.save({".claude/skills/notes/more": "C\n"}).sync()
    assert team.text(".agents/skills/notes/more") == "C\n"


@posix_only
def test_a_scripts_mode_follows(tmp_path):
    team = Team(tmp_path, skill() | {".claude/skills/notes/run.sh": "true\n"})
    for mode in (0o644, 0o755, 0o644):
        (tmp_path / ".claude/skills/notes/run.sh").chmod(mode)
        team.sync()
        assert bool((tmp_path / ".agents/skills/notes/run.sh").stat().st_mode & 0o100) == (mode == 0o755)


def test_line_endings_of_a_checkout_are_no_edit(tmp_path):
    team = Team(tmp_path, EVERYTHING)
    team.sync()
    for path, (_, content) in snapshot(tmp_path).items():
        (tmp_path / path).write_bytes(content.replace(b"\n", b"\r\n"))
    assert "Every copy is up to date." in team.sync().stderr
    team.save(servers(docs="2")).sync()
    assert team.text(TOML) == '[mcp_servers.docs]\r\ncommand = "docs-mcp"\r\nargs = ["2"]\r\n'


def test_no_secret_reaches_a_copy_the_record_or_the_output(tmp_path):
    secret = credential("github")
    own = {HOOKS: {"json": {"hooks": {"PreToolUse": [group(f"own --token {secret}")]}}}}
    settings = {
        "hooks": {"PreToolUse": [group(f"guard {secret}")]},
        "permissions": {"deny": [f"Bash(gh {secret})"]},
    }
    files = skill(f"Use {secret}.") | servers(docs=secret) | {SETTINGS: {"json": settings}} | own
    team = Team(tmp_path, files, ["codex", "gemini", "opencode"])
    output = team.run("sync", "--diff").output + team.run().output + team.sync().output
    holders = {path for path, (_, content) in snapshot(tmp_path).items() if secret.encode() in content}
    assert (holders, team.text(HOOKS).count(secret), secret in output) == (files.keys(), 1, False)
    assert "Set these environment variables" in output


def test_a_link_leads_to_the_same_file_from_the_copy(tmp_path):
    links = "[a](../../docs/a%20b.md#top), [b](docs/c.md), [c](https://example.com), [d](#top)\n"
    files = {
        ".claude/rules/a.md": links,
        "docs/a b.md": "A\n",
        "docs/c.md": "C\n",
        ".claude/skills/notes/own.md": "A\n",
    }
    team = Team(
        tmp_path, files | skill("[a](own.md), [b](../../rules/a.md), [c](../../../docs/c.md)"), ["codex"]
    )
    team.sync()
    assert team.text("AGENTS.md") == links.replace("../../", "")
    assert team.text(SKILL_COPY) == team.text(SKILL).replace("../../rules", "../../../.claude/rules")


def test_a_binary_file_follows_byte_for_byte(tmp_path):
    image, copy = ".claude/skills/notes/a.png", ".agents/skills/notes/a.png"
    team = Team(tmp_path, skill())
    for content in ("\0\1\r\n", "\0\1\n"):
        assert "Binary files" in team.save({image: content}).run("sync", "--diff").stdout
        team.sync()
        assert team.text(copy) == content


def test_an_excluded_source_has_no_copy(tmp_path):
    team = Team(tmp_path, skill() | skill(name="kept"))
    team.sync()
    team.save({CONFIG: team.text(CONFIG) + 'exclude = ["notes/"]\n'}).sync()
    assert [path for path in team.files if path.startswith(".agents")] == [".agents/skills/kept/SKILL.md"]


def test_each_harness_keeps_its_own_agent_hook(tmp_path):
    team = Team(tmp_path, {}, ["codex"])
    team.run("init", "--agent-hook", "--repo", "https://example.com/a.git", "--rev", "1a" * 20)
    before = team.files
    assert "init --agent-hook" in team.sync().stderr
    assert team.files == before


def test_a_nested_project_gets_its_own_copies(tmp_path):
    team = Team(tmp_path, {f"api/{path}": text for path, text in EVERYTHING.items()})
    team.sync("api")
    assert (team.text("api/GEMINI.md"), team.text("api/AGENTS.md")) == ("@CLAUDE.md\n", "Be brief.\n")
    assert "wiki" in team.text(f"api/{TOML}")


def test_advice_about_ignored_copies_and_pins(tmp_path):
    team = Team(tmp_path, EVERYTHING | {".gitignore": ".codex/\n"})
    team.run("pin")
    said = team.run("sync").stderr
    assert ("Correct .gitignore" in said, "harness-lint pin" in said) == (True, True)
    team.save({TOML: None})
    assert not team.stale()
