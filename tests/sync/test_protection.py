"""Deny rules and guards reach the targets that can say them, and the others are named."""

import pytest

from tests.support.syncing import GEMINI, HOOKS, SETTINGS, TOML, Team, denying, group, guards, servers

RULES, OPENCODE, CURSOR = ".codex/rules/synced.rules", "opencode.json", ".cursor/cli.json"
COPILOT, QWEN = ".github/copilot/settings.json", ".qwen/settings.json"
TARGETS = ["codex", "opencode", "gemini", "cursor", "copilot"]


def missing_in(run):
    """What each section about missing protection says, by the first word of the harness's name."""
    sections = (each.split("\n\n")[0] for each in run.stderr.split("This protection is missing in ")[1:])
    return {each.split()[0].strip(":"): each for each in sections}


def denied(*patterns):
    return dict.fromkeys(patterns, "deny")


def forbidden(words):
    return f'prefix_rule(pattern = {words}, decision = "forbidden")\n'


# A rule of Claude Code's; then what Codex, OpenCode, Gemini CLI, Cursor and GitHub Copilot get.
FROM_CLAUDE_CODE = [
    (
        "Bash(git push:*)",
        forbidden('["git", "push"]'),
        {"bash": denied("git push *")},
        None,
        ["Shell(git:push*)"],
        None,
    ),
    ("Bash(curl *)", forbidden('["curl"]'), {"bash": denied("curl *")}, None, ["Shell(curl)"], None),
    (
        "Bash(make 'a b')",
        forbidden('["make", "a b"]'),
        {"bash": denied("make 'a b'")},
        None,
        ["Shell(make:'a b')"],
        None,
    ),
    ("Bash(git * --force)", None, {"bash": denied("git * --force")}, None, ["Shell(git:* --force)"], None),
    ("Bash(curl * | sh)", None, None, None, None, None),
    ("Bash(* it's)", None, {"bash": denied("* it's")}, None, None, None),
    ("Bash(say it's)", None, {"bash": denied("say it's")}, None, ["Shell(say:it's)"], None),
    ("Bash", None, {"bash": "deny"}, ["run_shell_command"], ["Shell(*)"], None),
    ("Edit", None, {"edit": "deny"}, ["write_file", "replace"], ["Write(**)"], None),
    (
        "Read(./.env)",
        None,
        {"read": denied(".env", ".env/*", "*/.env", "*/.env/*")},
        None,
        ["Read(**/.env)", "Read(**/.env/**)"],
        None,
    ),
    ("Edit(/src/**)", None, {"edit": denied("src/*")}, None, ["Write(src/**)"], None),
    ("Read(~/.ssh/**)", None, {"read": denied(".ssh/*", "*/.ssh/*")}, None, None, None),
    ("Read(//srv/keys/**)", None, None, None, ["Read(/srv/keys/**)"], None),
    ("WebFetch", None, {"webfetch": "deny"}, ["web_fetch"], ["WebFetch(*)"], None),
    (
        "WebFetch(domain:example.net)",
        None,
        None,
        None,
        ["WebFetch(example.net)"],
        ["example.net", "http://example.net"],
    ),
    ("mcp__wiki__purge", None, {"wiki_purge": "deny"}, ["mcp_wiki_purge"], ["Mcp(wiki:purge)"], None),
    ("Skill(deploy)", None, None, None, None, None),
]


@pytest.mark.parametrize("row", FROM_CLAUDE_CODE, ids=lambda row: row[0])
def test_a_rule_is_carried_or_said_to_be_missing(tmp_path, row):
    rule, codex, opencode, gemini, cursor, copilot = row
    team = Team(tmp_path, denying(rule), TARGETS)
    missing = missing_in(team.sync())
    expected = {
        "OpenCode": (OPENCODE, opencode and {"permission": opencode}),
        "Gemini": (GEMINI, gemini and {"tools": {"exclude": gemini}}),
        "Cursor": (CURSOR, cursor and {"permissions": {"deny": cursor, "allow": []}}),
        "GitHub": (COPILOT, copilot and {"deniedUrls": copilot}),
    }
    assert (team.text(RULES), "Codex" in missing) == (codex, not codex)
    for name, (path, value) in expected.items():
        assert (team.text(path) and team.value(path), rule in missing.get(name, "")) == (value, not value)
    assert team.run().status == 0
    team.save({SETTINGS: None}).sync()
    assert len(team.files) == 1


@pytest.mark.parametrize(
    ("source", "files", "rules"),
    [
        (
            "codex",
            {".codex/rules/a.rules": forbidden('["git", ["push", "gc"]]')},
            ["Bash(git push *)", "Bash(git gc *)"],
        ),
        (
            "gemini",
            {GEMINI: {"json": {"tools": {"exclude": ["run_shell_command(rm)", "web_fetch", "glob(a)"]}}}},
            ["WebFetch", "Bash(rm *)"],
        ),
        (
            "copilot",
            {COPILOT: {"json": {"deniedUrls": ["https://example.net/a"]}}},
            ["WebFetch(domain:example.net)"],
        ),
        (
            "cursor",
            {
                CURSOR: {
                    "json": {
                        "permissions": {
                            "deny": [
                                "Shell(rm)",
                                "Shell(git:push*)",
                                "Write(src/**)",
                                "Read(**)",
                                "Mcp(a:b)",
                                "WebFetch(example.net)",
                            ]
                        }
                    }
                }
            },
            [
                "Read",
                "mcp__a__b",
                "Bash(rm *)",
                "Bash(git push*)",
                "Edit(/src/**)",
                "WebFetch(domain:example.net)",
            ],
        ),
        (
            "qwen",
            {
                QWEN: {
                    "json": {
                        "permissions": {
                            "deny": ["web_search", "Bash(rm)", "WebFetch(example.net)", "Edit(./src/**)"]
                        }
                    }
                }
            },
            ["WebSearch", "Bash(rm *)", "WebFetch(domain:example.net)", "Edit(/src/**)"],
        ),
        (
            "opencode",
            {
                OPENCODE: {
                    "json": {
                        "permission": {
                            "webfetch": "deny",
                            "read": denied("*.env", "keys/*"),
                            "bash": denied("rm *"),
                        }
                    }
                }
            },
            ["WebFetch", "Read(**/*.env)", "Read(/keys/**)", "Bash(rm *)"],
        ),
    ],
)
def test_each_harnesses_rules_reach_claude_code(tmp_path, source, files, rules):
    team = Team(tmp_path, files, ["claude-code"], source)
    team.sync()
    assert team.value(SETTINGS) == {"permissions": {"deny": rules}}


@pytest.mark.parametrize(
    ("rule", "copies"),
    [
        ("Bash(git push:*)", ["Bash(git push *)"]),
        ("WebSearch", ["web_search"]),
        ("WebFetch(domain:example.net)", ["WebFetch(example.net)"]),
        ("Edit(/src/**)", ["Edit(/src/**)"]),
        ("Read(~/.ssh/**)", ["Read(~/.ssh/**)"]),
    ],
)
def test_a_rule_reaches_qwen_code(tmp_path, rule, copies):
    team = Team(tmp_path, denying(rule), ["qwen"])
    assert not missing_in(team.sync())
    assert team.value(QWEN) == {"permissions": {"deny": copies}}


def test_a_rule_that_codex_can_say_only_in_part_is_carried_and_named(tmp_path):
    team = Team(tmp_path, denying("Bash(git push --force*)"), ["codex"])
    assert "denies only `git push --force`" in missing_in(team.sync())["Codex"]
    assert team.text(RULES) == forbidden('["git", "push", "--force"]')


def test_codex_withholds_a_servers_tool_and_its_search_by_settings(tmp_path):
    team = Team(
        tmp_path,
        servers(docs="1", wiki="1") | denying("mcp__docs__purge", "mcp__wiki", "WebSearch"),
        ["codex"],
    )
    assert not missing_in(team.sync())
    assert all(
        each in team.text(TOML)
        for each in ('disabled_tools = ["purge"]', "enabled = false", 'web_search = "disabled"')
    )
    team.save(denying()).sync()
    assert not any(each in team.text(TOML) for each in ("purge", "enabled", "web_search"))


def test_peoples_own_rules_stay_and_spare_a_copy(tmp_path):
    own = {
        CURSOR: {"json": {"permissions": {"deny": ["Shell(curl)"]}}},
        ".codex/rules/a.rules": forbidden('["curl"]'),
    }
    team = Team(tmp_path, denying("Bash(curl *)") | own, ["codex", "cursor"])
    before = team.files
    assert not missing_in(team.sync())
    team.save(denying()).sync()
    assert team.files | {SETTINGS: None} == before | {SETTINGS: None}


@pytest.mark.parametrize(
    ("rule", "path", "own"),
    [
        ("Bash(rm *)", OPENCODE, {"json": {"permission": {"bash": {"rm *": "allow"}}}}),
        ("Bash(rm *)", OPENCODE, {"json": {"permission": {"bash": {"ls": "allow"}, "*": "allow"}}}),
        ("Bash(rm *)", OPENCODE, {"json": {"permission": {"bash": "ask"}}}),
        ("Bash(rm *)", OPENCODE, {"json": {"permissions": []}}),
        ("WebSearch", TOML, 'web_search = "live"\n'),
    ],
)
def test_an_own_setting_in_the_way_is_left_alone_and_named(tmp_path, rule, path, own):
    team = Team(tmp_path, denying(rule) | {path: own}, ["opencode" if path == OPENCODE else "codex"])
    before = team.files
    assert [path in each for each in missing_in(team.sync()).values()] == [True]
    assert team.files == before


def test_an_agent_of_opencode_does_not_lift_a_rule_in_silence(tmp_path):
    agents = {
        ".claude/agents/copied.md": "---\nname: copied\ndescription: A\ntools: Bash, Read\n---\nDo it.\n",
        ".opencode/agents/own.md": "---\ndescription: A\npermission:\n  bash: allow\n---\nDo it.\n",
    }
    team = Team(tmp_path, denying("Bash(rm *)", "Read") | agents, ["opencode"])
    missing = missing_in(team.sync())["OpenCode"]
    assert ("`own`" in missing, "copied" in missing) == (True, False)


@pytest.mark.parametrize(
    ("source", "files", "reason"),
    [
        ("claude-code", denying("# a heading", "Read(!a)", ask=["Bash(rm *)"]), "only asks"),
        (
            "opencode",
            {OPENCODE: {"json": {"permission": {"bash": {"*": "deny", "ls": "allow"}}}}},
            "exceptions",
        ),
        ("codex", {".codex/rules/a.rules": 'WORDS = ["rm"]\n' + forbidden("WORDS")}, "cannot be read"),
    ],
)
def test_a_rule_that_no_target_gets_is_named(tmp_path, source, files, reason):
    team = Team(tmp_path, files, ["cursor"], source)
    [_, line] = missing_in(team.sync())["Cursor"].splitlines()
    assert (reason in line, team.text(CURSOR)) == (True, None)


def test_rules_that_no_longer_parse_keep_their_copies(tmp_path):
    team = Team(tmp_path, {".codex/rules/a.rules": forbidden('["rm"]')}, ["claude-code"], "codex")
    team.sync()
    team.save({".codex/rules/a.rules": "prefix_rule(["}).sync(status=1)
    assert "rm" in team.text(SETTINGS)


def test_a_guard_that_a_target_cannot_run_or_hear_is_named(tmp_path):
    refusal = (
        'echo \'{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}\'\n'
    )
    hooks = {
        "PreToolUse": [group("sh guard.sh", matcher="Bash|Read")],
        "PostToolUse": [group("make", matcher="Read")],
    }
    team = Team(tmp_path, {SETTINGS: {"json": {"hooks": hooks}}, "guard.sh": refusal}, TARGETS)
    missing = {name: text.splitlines()[1:] for name, text in missing_in(team.sync()).items()}
    reasons = {
        "Codex": "does not run on `Read`",
        "OpenCode": "no file for hooks",
        "Gemini": "ignores its refusal",
    }
    assert {name: [reasons[name] in line for line in lines] for name, lines in missing.items()} == {
        name: [True] for name in reasons
    }


def test_a_guard_of_which_the_target_has_its_own_version_is_not_named_as_missing(tmp_path):
    own = group("make guard")
    own["hooks"][0]["timeout"] = 5
    team = Team(
        tmp_path, guards("make guard") | {HOOKS: {"json": {"hooks": {"PreToolUse": [own]}}}}, ["codex"]
    )
    run = team.sync()
    assert (missing_in(run), HOOKS in run.stderr) == ({}, True)
    assert team.value(HOOKS)["hooks"] == {"PreToolUse": [own]}


def test_a_changed_rule_leaves_the_others_in_its_list(tmp_path):
    own = {GEMINI: {"json": {"tools": {"exclude": ["glob"]}}}}
    team = Team(tmp_path, denying("WebFetch") | own, ["gemini"])
    team.sync()
    team.save(denying("Bash")).sync()
    assert team.value(GEMINI) == {"tools": {"exclude": ["glob", "run_shell_command"]}}


def test_a_guard_that_refuses_in_clines_own_way_is_named(tmp_path):
    script = {"text": "#!/bin/sh\necho '{\"cancel\": true}'\n", "executable": True}
    team = Team(tmp_path, {".clinerules/hooks/PreToolUse": script}, ["claude-code"], "cline")
    assert "does not know the way in which it refuses" in missing_in(team.sync())["Claude"]


def test_too_many_rules_are_named_and_the_old_copies_stay(tmp_path):
    team = Team(tmp_path, denying("Bash(curl *)"), targets=["codex"])
    team.sync()
    run = team.save(denying(*(f"Bash(a{number} *)" for number in range(2001)))).run("sync")
    assert (run.status, "over 2,000 rules" in run.stderr) == (1, True)
    assert team.text(RULES) == forbidden('["curl"]')
