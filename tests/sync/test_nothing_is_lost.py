"""Edited copies, sources that do not parse, links, and records that are damaged or merged."""

import json

import pytest

from harness_lint.sync.record import path_of_record
from tests.support.credentials import credential
from tests.support.projects import commit, git, posix_only, snapshot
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
    denying,
    group,
    guards,
    servers,
    skill,
)

TEMPLATE = ".claude/skills/notes/template.md"
FIRST = {"CLAUDE.md": "Be brief.\n", TEMPLATE: "A\n"} | skill() | servers(docs="1") | guards("make guard")
SECOND = (
    {"CLAUDE.md": "Be kind.\n", TEMPLATE: "B\n"} | skill("More.") | servers(docs="2") | guards("make check")
)
EDITS = {
    "instructions": ("AGENTS.md", "brief", "edited"),
    "a skill": (SKILL_COPY, "the notes", "edited"),
    "a skill's other file": (".agents/skills/notes/template.md", "A", "edited"),
    "a server": (TOML, '"1"', '"edited"'),
    "a key added to a server": (TOML, "args", 'cwd = "edited"\nargs'),
    "a hook's command": (HOOKS, "make guard", "make edited"),
    "a hook's matcher": (HOOKS, '"Bash"', '"Bash|edited"'),
    "a hook's event": (HOOKS, '"PreToolUse"', '"PostToolUse"'),
}
each_edit = pytest.mark.parametrize(("path", "old", "new"), EDITS.values(), ids=EDITS)


@pytest.fixture
def team(tmp_path):
    team = Team(tmp_path, FIRST)
    team.run("sync")
    return team


@each_edit
@pytest.mark.parametrize("source", [FIRST, SECOND, dict.fromkeys(FIRST)], ids=["same", "changed", "removed"])
def test_an_edited_copy_stays_until_it_is_forced(team, path, old, new, source):
    edited = team.replace(path, old, new).text(path)
    said = team.save(source).sync(status=1).stderr
    assert (team.text(path), team.stale()) == (edited, [path])
    assert all(each in said for each in (f"  {path}: ", "--force", f"--keep {path}"))
    assert "\n\n\n" not in team.run("sync").stderr  # this run has no changes to list
    assert (team.text(GEMINI) or "").count('"2"') == (source is SECOND)  # the rest is done
    if "skills" in path:
        assert team.text(SKILL_COPY)
    team.sync("--force")
    assert new not in (team.text(path) or "")
    assert bool(team.text(path)) == (source[SKILL] is not None)


@each_edit
def test_a_kept_edit_is_the_harnesses_own_from_then_on(team, path, old, new):
    edited = team.replace(path, old, new).files
    team.sync("--keep", path)
    assert team.files == edited
    team.save(SECOND).sync("--force")
    assert new in team.text(path)
    team.save(dict.fromkeys(FIRST)).sync("--force")
    assert new in team.text(path)


def test_keeping_what_nobody_edited_is_refused(team):
    run = team.save(SECOND).run("sync", "--keep", TOML)
    assert (run.status, "holds no edited copy" in run.stderr, "1" in team.text(TOML)) == (2, True, True)


def test_the_same_edit_in_the_source_and_the_copy_is_in_step(team):
    team.replace(HOOKS, "make guard", "make check").replace(TOML, '"1"', '"2"')
    team.save(guards("make check") | servers(docs="2"))
    assert (team.stale(), team.stale("info")) == ([GEMINI, GEMINI], [TOML, HOOKS, GEMINI, GEMINI])
    team.sync()


def test_a_namesake_is_never_replaced_and_fails_the_lint_until_a_sync_has_named_it(tmp_path):
    own = {
        "AGENTS.md": "Ours.\n",
        TOML: '[mcp_servers.docs]\ncommand = "ours"\n',
        SKILL_COPY: skill("Ours.")[SKILL],
    }
    team = Team(tmp_path, {"CLAUDE.md": "A\n"} | skill() | servers(docs="1") | own, ["codex"])
    assert team.stale() == sorted(own)
    said = team.sync("--force").stderr
    assert {path: team.text(path) for path in own} == own
    assert all(path in said for path in own)
    team.save(dict.fromkeys(own)).sync()
    assert team.text("AGENTS.md") == "A\n"


BROKEN = {
    "JSON": {SERVERS: '{"mcpServers": {'},
    "an empty file": {SERVERS: ""},
    "a section of the wrong type": {SERVERS: '{"mcpServers": ["docs"]}'},
    "settings": {SETTINGS: "{,}"},
    "an event of the wrong type": {SETTINGS: '{"hooks": {"PreToolUse": "make guard"}}'},
    "a server with a finding": {SERVERS: '{"mcpServers": {"docs": {"command": "/home/mlopez/docs"}}}'},
    "frontmatter": {SKILL: "---\nname: notes\ndescription: Drafts\n}allowed-tools: [\n---\n"},
    "frontmatter that never closes": {SKILL: "---\nname: notes\ndescription: Drafts\n"},
    "UTF-16": {"CLAUDE.md": {"text": "Be brief.\n", "encoding": "utf-16"}},
    "a merge conflict": {"CLAUDE.md": "<<<<<<< ours\nA\n=======\nB\n>>>>>>> theirs\n"},
}


@pytest.mark.parametrize("files", BROKEN.values(), ids=BROKEN)
def test_a_broken_source_deletes_nothing(team, files):
    before = team.save(files).files
    run = team.run("sync", "--force")
    assert (run.status, team.files) == (1, before)
    assert min(files) in run.stderr.partition("until its source can be converted")[2]
    assert team.run().status == 1
    team.save(SECOND).sync()
    assert "kind" in team.text("AGENTS.md")


def test_a_broken_rule_stays_in_the_file_that_joins_it(tmp_path):
    team = Team(tmp_path, {"CLAUDE.md": "A\n", ".claude/rules/b.md": "B\n"}, ["codex"])
    team.sync()
    team.save({".claude/rules/b.md": {"text": "B\n", "encoding": "utf-16"}}).sync(status=1)
    assert team.text("AGENTS.md") == "A\n\nB\n"


def test_broken_settings_lift_no_rule_that_a_server_or_an_agent_repeats(tmp_path):
    agent = {".claude/agents/a.md": "---\nname: a\ndescription: A\ntools: Bash\n---\nDo it.\n"}
    team = Team(
        tmp_path, servers(docs="1") | agent | denying("mcp__docs__purge", "Bash(rm *)"), ["codex", "opencode"]
    )
    team.sync()
    before = team.save({SETTINGS: "{"}).files
    team.sync(status=1)
    assert team.files == before


def test_a_file_that_a_broken_config_listed_keeps_its_copy(tmp_path):
    files = {"opencode.json": {"json": {"instructions": ["docs/a.md"]}}, "docs/a.md": "A\n"}
    team = Team(tmp_path, files, ["claude-code"], "opencode")
    team.sync()
    before = team.save({"opencode.json": "{"}).files
    team.sync(status=1)
    assert (team.files, len(before)) == (before, 4)


@pytest.mark.parametrize("name", [credential("github"), "\ud800"], ids=["a secret", "no UTF-8"])
def test_a_name_that_the_record_cannot_hold_gets_no_copy(tmp_path, name):
    settings = json.dumps({"permissions": {"deny": [f"Bash(a {name})"]}})
    team = Team(tmp_path, {SERVERS: json.dumps({"mcpServers": {name: {"command": "a"}}}), SETTINGS: settings})
    before = snapshot(tmp_path)
    assert (team.run("sync").status, snapshot(tmp_path)) == (0, before)


def test_one_broken_source_does_not_hold_back_the_others(team):
    team.save({SERVERS: "{", SKILL: None, TEMPLATE: None} | guards("make /home/mlopez/a", "make b"))
    assert team.run("sync").status == 1
    assert (team.text(SKILL_COPY), team.value(HOOKS)["hooks"]) == (None, {"PreToolUse": [group("make b")]})


@pytest.mark.parametrize("text", ["[mcp_servers", "a = 1\na = 2\n"])
def test_a_targets_config_that_does_not_parse_stops_the_run(team, text):
    before = snapshot(team.save(SECOND | {TOML: text}).root)
    run = team.run("sync", "--force")
    assert (run.status, f"{TOML}:" in run.stderr, snapshot(team.root)) == (2, True, before)
    assert (team.run().status, team.stale()) == (1, [])  # the file has a finding of its own


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[mcp_servers.docs", "cannot be read"),
        (
            f'mcp_servers = {{own = {{command = "a"}}}}\na = {"[" * 150}{"]" * 150}\n',
            "layout",
        ),
    ],
)
def test_a_config_that_cannot_be_changed_safely_stops_a_first_run_too(tmp_path, text, cause):
    """The second is nested too deeply for the library that edits TOML."""
    team = Team(tmp_path, servers(docs="1") | {TOML: text, "CLAUDE.md": "A\n", "AGENTS.md": "A\n"})
    before = snapshot(tmp_path)
    run = team.run("sync")
    assert (run.status, cause in run.stderr, snapshot(tmp_path)) == (2, True, before)


def test_a_repeated_key_in_a_targets_config_stops_the_check_too(team):
    assert team.replace(GEMINI, '"hooks": {', '"ui": {}, "ui": {}, "hooks": {').stale() == [GEMINI]


def test_a_copy_that_the_source_now_imports_is_the_original(team):
    team.save({"CLAUDE.md": "@AGENTS.md\n"})
    assert team.run("sync", "--force").status == 0
    assert team.text("AGENTS.md") == "Be brief.\n"
    assert not team.save({"AGENTS.md": "Be kind.\n"}).stale("info")


@posix_only
@pytest.mark.parametrize(
    ("link", "target"),
    [("CLAUDE.md", "AGENTS.md"), (".claude/skills", "../.agents/skills"), ("AGENTS.md", "CLAUDE.md")],
)
def test_nothing_is_lost_when_a_link_replaces_a_source_or_its_copy(team, link, target):
    (team.root / link).rename(team.root.with_suffix(".old"))
    (team.root / link).symlink_to(target)
    before = team.files
    assert (team.run("sync", "--force").status, team.files) == (0, before)


@posix_only
def test_nothing_is_written_or_deleted_behind_a_link(team):
    for folder in (".agents", ".codex"):
        (team.root / folder).rename(team.root / f"other{folder}")
        (team.root / folder).symlink_to(f"other{folder}")
    before = {path: each for path, each in team.files.items() if path.startswith("other")}
    assert "leads through a link" in team.save(SECOND | skill(name="new")).run("sync", "--force").stderr
    assert {path: each for path, each in team.files.items() if path.startswith("other")} == before


def test_a_new_source_keeps_the_copies_that_it_was_given(team):
    before = team.save(dict.fromkeys(FIRST) | config("claude-code", source="codex")).files
    team.sync()
    assert team.files.items() > before.items()
    assert team.text("CLAUDE.md") == "@AGENTS.md\n"


def test_a_sparse_checkout_is_neither_synced_nor_judged(team):
    git(commit(team.root), "sparse-checkout", "set", "--no-cone", "/*", "!/.claude/")
    before = team.files
    assert (team.run("sync").status, team.files, team.stale()) == (2, before, [])


DAMAGE = {
    "no TOML": ("[[copy]]", "[[copy"),
    "a conflict that never ends": ("[[copy]]", "<<<<<<< ours\n" * 20_000 + "[[copy]]"),
    "a newer format": ("sync/1", "sync/2"),
    "a missing key": ("lines =", "rows ="),
    "a wrong type": ('to = "codex"', "to = 1"),
    "a wrong hash": ('lines = """', 'lines = """\nzz'),
    "an unknown target": ('to = "codex"', 'to = "other"'),
    "another file's name": ('"AGENTS.md"', '"api/AGENTS.md"'),
}


@pytest.mark.parametrize(("old", "new"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_record_changes_nothing_and_can_be_made_again(team, old, new):
    record, synced = team.record_of("AGENTS.md"), snapshot(team.root)
    before = snapshot(team.replace(record, old, new).root)
    run = team.run("sync", "--force")
    assert (run.status, record in run.stderr, snapshot(team.root), team.stale()) == (
        2,
        True,
        before,
        [record],
    )
    team.save({record: None}).sync()
    assert snapshot(team.root) == synced


@pytest.mark.parametrize(
    "path",
    ["README.md", "CLAUDE.md", "../AGENTS.md", "./AGENTS.md", ".agents/skills/../../README.md", TOML, SKILL],
)
def test_a_record_that_names_another_file_changes_nothing(team, path):
    forged = team.text(team.record_of("AGENTS.md")).replace('"AGENTS.md"', f'"{path}"')
    before = snapshot(team.save({path_of_record(path): forged, path: "Be brief.\n"}).root)
    run = team.run("sync", "--force")
    assert (run.status, "not a file of its target" in run.stderr, snapshot(team.root)) == (2, True, before)
    assert team.text(path) == "Be brief.\n"


def test_a_record_that_names_an_entry_in_another_file_changes_nothing(team):
    forged = team.text(team.record_of(TOML)).replace(TOML, "other.toml")
    before = snapshot(team.save({path_of_record("other.toml"): forged, "other.toml": team.text(TOML)}).root)
    run = team.run("sync", "--force")
    assert (run.status, "not a file of its target" in run.stderr, snapshot(team.root)) == (2, True, before)


@posix_only
def test_a_record_that_is_a_link_is_refused(team):
    record = team.root / team.record_of("AGENTS.md")
    record.symlink_to(record.rename(team.root / "other.toml"))
    assert team.save({"CLAUDE.md": None}).run("sync").status == 2
    assert team.text("other.toml")


def test_a_lost_record_is_made_again(tmp_path):
    team = Team(tmp_path, FIRST | {SETTINGS: {"json": {"permissions": {"deny": ["Bash(git push *)"]}}}})
    team.sync()
    synced = snapshot(tmp_path)
    team.save(dict.fromkeys(synced.keys() - team.files.keys()))
    assert (team.stale(), bool(team.stale("info"))) == ([], True)
    team.sync()
    assert snapshot(tmp_path) == synced


def merged(team, ours, theirs):
    git(commit(team.root), "branch", "other")
    team.save(ours).sync()
    git(commit(team.root), "switch", "--quiet", "other")
    team.save(theirs).sync()
    return git(commit(team.root), "merge", "--no-edit", "-", check=False)


TEXT = "One.\n\nTwo.\n\nThree.\n"
BRANCHES = {
    "two paragraphs": ({"CLAUDE.md": TEXT.replace("One", "1")}, {"CLAUDE.md": TEXT.replace("Three", "3")}),
    "two new skills": (skill(name="a"), skill(name="b")),
    "two new files in a skill": ({".claude/skills/notes/a.md": "A\n"}, {".claude/skills/notes/b.md": "B\n"}),
    "two servers": (servers(docs="2", wiki="1"), servers(docs="1", wiki="2")),
    "two hooks": (guards("make c", "make b"), guards("make a", "make d")),
    "a server and a hook": (servers(docs="2", wiki="1"), guards("make a", "make d")),
}


@pytest.mark.parametrize(("ours", "theirs"), BRANCHES.values(), ids=BRANCHES)
def test_the_record_merges_where_the_sources_do(tmp_path, ours, theirs):
    team = Team(
        tmp_path, {"CLAUDE.md": TEXT} | skill() | servers(docs="1", wiki="1") | guards("make a", "make b")
    )
    team.sync()
    assert merged(team, ours, theirs).status == 0
    assert "Every copy is up to date." in team.sync().stderr


def test_a_conflict_in_the_record_needs_no_hand(team):
    assert merged(team, guards("make a") | servers(docs="a"), guards("make b") | servers(docs="b")).status
    assert "<<<<<<<" in team.text(team.record_of(HOOKS))
    git(team.root, "checkout", "--theirs", ".codex")
    git(team.root, "checkout", "--ours", ".gemini")
    team.save(guards("make c") | servers(docs="c")).sync()
    assert team.value(HOOKS)["hooks"] == {"PreToolUse": [group("make c")]}
    assert "<<<<<<<" not in team.text(team.record_of(HOOKS))


def test_the_lints_options_do_not_change_what_counts_as_a_copy(tmp_path):
    team = Team(tmp_path, skill("See /home/mlopez/shop."))
    team.sync()
    assert (team.text(SKILL_COPY), team.run("--ignore", "ABSOLUTE_PATH").status) == (None, 0)
    team.save({CONFIG: 'ignore = ["ABSOLUTE_PATH"]\n' + team.text(CONFIG)}).sync()
    assert team.text(SKILL_COPY)
