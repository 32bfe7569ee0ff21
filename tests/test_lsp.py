"""The language server's findings, hover and code actions, over the protocol."""

import json
import subprocess
from unittest import mock

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from harness_lint.lsp import actions, server, workspace
from harness_lint.project.file import File
from harness_lint.syntax.source import Source
from harness_lint.tree.disk import DiskTree
from tests.support.commits import LEAK, PROJECT
from tests.support.credentials import credential, expand, telling_parts
from tests.support.editor import framed
from tests.support.projects import (
    COMMAND,
    demonstrations,
    environment_with_home,
    git,
    harness_lint,
    posix_only,
    snapshot,
    write_project,
)

SETTINGS = ".claude/settings.json"
PATH = "/home/mlopez/shop/a.md"
MISSPELT = '{\n  "hooks": {\n    "PostToolCall": []\n  }\n}\n'
TOP = {"line": 0, "character": 0}


def codes(diagnostics):
    return [each["code"] for each in diagnostics]


def agent(name, body="Do it."):
    return f"---\nname: {name}\ndescription: Reviews.\n---\n{body}\n"


def test_each_open_file_has_the_findings_of_the_command(editor_in):
    editor = editor_in(files := demonstrations())
    before = snapshot(editor.root)
    report = harness_lint(editor.root, "--format", "json").json["findings"]
    places = [place | {"code": each["code"]} for each in report for place in (each, *each["repeats"])]
    shown = [
        (path, each["range"]["start"]["line"] + 1, each["code"])
        for path in files
        for each in editor.type(path)
    ]
    assert sorted(shown) == sorted((each["path"], each["line"], each["code"]) for each in places) != []
    assert snapshot(editor.root) == before


@pytest.mark.parametrize("use_git", [True, False])
def test_findings_follow_the_unsaved_text_of_a_new_file(editor_in, use_git):
    editor = editor_in({"docs/a.md": ""}, use_git=use_git)
    assert codes(editor.type(SETTINGS, MISSPELT)) == ["HOOK_EVENT_UNMAPPED"]
    assert codes(editor.type(SETTINGS, "{}\n")) == []
    assert codes(editor.type("api/CLAUDE.md", "@../docs/a.md\n@../docs/b.md\n")) == ["REFERENCE_BROKEN"]
    editor.close("api/CLAUDE.md")
    assert editor.comes_to_show("api/CLAUDE.md")


def test_an_edit_changes_the_findings_of_another_file(editor_in):
    first, second = ".claude/agents/a.md", ".claude/agents/b.md"
    editor = editor_in({first: agent("a"), second: agent("b", "Other."), "docs/a.md": LEAK, "CLAUDE.md": ""})
    assert [editor.type(path) for path in (first, second, "docs/a.md", "CLAUDE.md")] == [[]] * 4
    editor.type(first, agent("b"))
    editor.type("CLAUDE.md", "@docs/a.md\n")
    assert editor.comes_to_show(second, "SKILL_SHADOWED")
    assert editor.comes_to_show("docs/a.md", "SECRET_LITERAL")
    editor.close(first)
    assert editor.comes_to_show(second)


def test_an_unsaved_config_changes_which_files_are_loaded(editor_in):
    editor = editor_in({"opencode.json": "{}\n", "docs/a.md": LEAK})
    assert [editor.type(path) for path in ("docs/a.md", "opencode.json")] == [[], []]
    editor.type("opencode.json", '{"instructions": ["docs/*.md"]}')
    assert editor.comes_to_show("docs/a.md", "SECRET_LITERAL")


@pytest.mark.parametrize("is_told", [True, False], ids=["the editor tells", "it looks for itself"])
def test_it_follows_the_disk_and_the_config(editor_in, is_told):
    with (
        mock.patch.object(server, "_SECONDS_BETWEEN_LOOKS", 1000 if is_told else 0.01),
        mock.patch.object(server, "_REST_AFTER_A_LOOK", 1),
    ):
        editor = editor_in(PROJECT)
        config, script = editor.root / ".harness-lint.toml", editor.root / "tools/check.sh"
        steps = [
            (lambda: git(editor.root, "add", "--chmod=-x", "tools"), ["HOOK_SCRIPT_NOT_EXECUTABLE"]),
            (script.unlink, ["HOOK_SCRIPT_MISSING"]),
            (lambda: config.write_text('ignore = ["HOOK_SCRIPT_MISSING"]\n'), []),
            (config.unlink, ["HOOK_SCRIPT_MISSING"]),
            (lambda: harness_lint(editor.root, "baseline"), []),
        ]
        assert editor.type(SETTINGS) == []
        for change, expected in steps[: 5 if is_told else 4]:
            change()
            if is_told:
                editor.tell("workspace/didChangeWatchedFiles", changes=[])
            assert editor.comes_to_show(SETTINGS, *expected)


def test_a_broken_config_is_said_once_and_the_findings_return_with_its_repair(editor_in):
    editor = editor_in({".harness-lint.toml": "ignore = [\n"})
    assert [editor.type(SETTINGS, MISSPELT + "\n" * number) for number in range(2)] == [[], []]
    (editor.root / ".harness-lint.toml").write_text("")
    editor.type(SETTINGS, MISSPELT)
    assert editor.comes_to_show(SETTINGS, "HOOK_EVENT_UNMAPPED")
    [said] = [
        each["params"]["message"] for each in editor.received if each.get("method") == "window/showMessage"
    ]
    assert ".harness-lint.toml:" in said


def test_a_disk_that_cannot_be_read_counts_as_changed():
    project = workspace.OpenProject(None, None)
    project._disk = mock.Mock(DiskTree, **{"has_changed.side_effect": workspace.RunError})
    assert project.has_changed_on_disk()


def test_the_users_own_file_is_held_to_the_rules_of_the_home_folder(editor_in, tmp_path):
    home = write_project(tmp_path / "home", {".claude/a.sh": "", "notes.md": ""}, use_git=False)
    editor = editor_in({})
    hook = {"type": "command", "command": "sh ~/.claude/a.sh /opt/homebrew/a"}
    text = json.dumps({"permissions": {"defaultMode": "auto"}, "hooks": {"Stop": [{"hooks": [hook]}]}})
    assert editor.type(home / SETTINGS, text) == []
    assert [editor.type(home / path, "{") for path in (".claude.json", ".codex/auth.json", "notes.md")] == [
        []
    ] * 3
    (home / ".claude/a.sh").unlink()
    assert editor.comes_to_show(home / SETTINGS, "HOOK_SCRIPT_MISSING")


def test_an_ignored_personal_file_may_hold_own_paths(editor_in):
    editor = editor_in({".gitignore": "*.local.md\n", "CLAUDE.local.md": {"text": "", "untracked": True}})
    assert (editor.type("CLAUDE.local.md", PATH + "\n"), codes(editor.type("CLAUDE.md", PATH))) == (
        [],
        ["ABSOLUTE_PATH"],
    )


def test_unsaved_text_is_compared_with_the_pins(editor_in):
    editor = editor_in({"CLAUDE.md": "Be brief.\n"})
    harness_lint(editor.root, "pin")
    assert (editor.type("CLAUDE.md"), codes(editor.type("CLAUDE.md", "Be long.\n"))) == ([], ["PIN_DRIFT"])


def test_a_bom_on_the_disk_counts_although_the_editor_hides_it(editor_in):
    editor = editor_in({".gemini/settings.json": "\ufeff{}\n"})
    [found] = editor.type(".gemini/settings.json")
    assert (found["code"], editor.marked(".gemini/settings.json", found["range"])) == ("FILE_ENCODING", "{}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize("before", ["", "\ufeff", "日本語 😀 é שלום ", "a\u2028b\x0cc\x85 ", "😀\r\n😀\rb "])
def test_columns_are_right_in_any_script(editor_in, encoding, before):
    editor = editor_in({}, encoding)
    [found] = [
        each for each in editor.type("CLAUDE.md", f"{before}{PATH} 😀\n") if each["code"] == "ABSOLUTE_PATH"
    ]
    assert editor.marked("CLAUDE.md", found["range"]) == PATH
    assert "ABSOLUTE_PATH" in editor.at("hover", "CLAUDE.md", found["range"]["end"])["contents"]["value"]
    assert editor.at("hover", "CLAUDE.md", found["range"]["end"] | {"character": 999}) is None


def test_hover_explains_the_rule_of_an_ignore_comment(editor_in):
    editor = editor_in({})
    assert editor.type("CLAUDE.md", f"<!-- harness-lint: ignore ABSOLUTE_PATH -->\n{PATH}\n") == []
    assert "Good:" in editor.at("hover", "CLAUDE.md", TOP | {"character": 30})["contents"]["value"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_fix_is_that_of_the_command(editor_in, newline):
    editor = editor_in({})
    [found] = editor.type(SETTINGS, text := MISSPELT.replace("\n", newline))
    [(title, fixed)] = editor.actions(SETTINGS, found["range"]).items()
    assert ("changes what the harness does" in title, fixed) == (True, text.replace("Call", "Use"))
    assert editor.actions(SETTINGS, found["range"], only=["source.fixAll"]) == {}


@pytest.mark.parametrize("only", [["quickfix"], ["source.fixAll"]])
def test_no_message_holds_a_secret_even_if_a_fix_moves_its_line(editor_in, only):
    servers = {"mcpServers": {"a": {"command": "a", "env": {"TOKEN": "{{secret:github}}", "B": "b"}}}}
    editor = editor_in({".mcp.json": json.dumps(servers) + "\r\n"})
    everything = {"start": TOP, "end": TOP | {"line": 9}}
    assert codes(editor.type(".mcp.json", json.dumps(servers) + "\r\n")) == [
        "CANONICAL_NORMALIZATION",
        "SECRET_LITERAL",
    ]
    laid_out, *moved = editor.actions(".mcp.json", everything, only=only).values()
    assert laid_out == expand(json.dumps(servers, indent=2) + "\n").replace("\n", "\r\n")
    assert [credential("github") in each for each in moved] == [False] * (only == ["quickfix"])
    assert not any(part in json.dumps(editor.received) for part in telling_parts("github"))


@pytest.mark.parametrize(
    ("old", "new", "edits"),
    [
        ("a {{secret:github}} {{secret:opaque}}", "a {{secret:opaque}} {{secret:github}}", []),
        ("a\r\nb", "a\nb", [((1, 3), "\n")]),
    ],
)
def test_an_edit_neither_moves_a_secret_nor_splits_a_line_ending(old, new, edits):
    assert actions._edits_between(File(Source("a", expand(old))), Source("a", expand(new))) == edits


@pytest.mark.parametrize(
    ("path", "text", "comment"),
    [
        (
            "CLAUDE.md",
            f"- a\r\n  - See {PATH}\r\n",
            "\n  <!-- harness-lint: ignore ABSOLUTE_PATH -->\r\n  - See",
        ),
        ("CLAUDE.md", f"```sh\ncat {PATH}\n```\n", "\n# harness-lint: ignore ABSOLUTE_PATH\ncat"),
        ("CLAUDE.md", f"| a |\n|---|\n| {PATH} |\n", "| <!-- harness-lint: ignore ABSOLUTE_PATH -->\n"),
        (
            ".claude/agents/a.md",
            agent("a").replace("---\nDo", "allowed-tools: Read\n---\nDo"),
            "# harness-lint: ignore FIELD_UNKNOWN\nallowed",
        ),
        (".codex/config.toml", 'notify = ["a"]\n', "# harness-lint: ignore FIELD_UNKNOWN\nnotify"),
        (
            ".gemini/settings.json",
            '{\n  "coreTools": ["a"]\n}\n',
            '  // harness-lint: ignore FIELD_UNKNOWN\n  "core',
        ),
        (
            ".opencode/plugins/a.js",
            'const a = "{{secret:github}}";\n',
            "// harness-lint: ignore SECRET_LITERAL\nconst",
        ),
        (
            ".claude/hooks/a",
            "#!/bin/sh\nA={{secret:github}}\n",
            "sh\n# harness-lint: ignore SECRET_LITERAL\nA=",
        ),
        (".claude/hooks/a.sh", "a \\\n  {{secret:github}}\n", None),
        (SETTINGS, MISSPELT, None),
        (".codex/config.toml", 'developer_instructions = """\nUse {{secret:github}}\n"""\n', None),
    ],
)
def test_the_ignore_comment_is_offered_where_it_works(editor_in, path, text, comment):
    editor = editor_in({})
    found, *_ = editor.type(path, text)
    ignored = editor.actions(path, found["range"]).get(f"Ignore {found['code']} here")
    assert (ignored and (comment in ignored, found["code"] in codes(editor.type(path, ignored)))) == (
        comment and (True, False)
    )


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(
        [SETTINGS, ".codex/config.toml", ".claude/agents/a.md", ".cursor/rules/a.mdc", "CLAUDE.md"]
    ),
    st.lists(
        st.sampled_from([*'{}[]":,=#-\n\r \0\ud83d😀\ufeff', "---\n", "hooks", "tools"]) | st.text(max_size=3)
    ),
    st.integers(0, 3),
    st.integers(0, 9),
)
def test_it_survives_any_text(shared_editor, path, parts, line, character):
    position = {"line": line, "character": character}
    shared_editor.type(path, "".join(parts))
    for method in ("hover", "completion"):
        shared_editor.at(method, path, position)
    document, where = {"uri": shared_editor.uri(path)}, {"start": TOP, "end": position}
    shared_editor.ask(
        "textDocument/codeAction", textDocument=document, range=where, context={"diagnostics": []}
    )
    assert [each for each in shared_editor.received if each.get("method") == "window/showMessage"] == []


@pytest.fixture
def shared_editor(editor_in):
    return editor_in({})


@pytest.mark.parametrize("path", ["untitled:Untitled-1", "src/a.py", "file:///a%00/CLAUDE.md"])
def test_another_kind_of_document_gets_empty_answers(editor_in, path):
    editor = editor_in({})
    document = {"uri": editor.uri(path), "version": 1, "languageId": "", "text": expand(LEAK)}
    editor.tell("textDocument/didOpen", textDocument=document)
    answers = editor.at("hover", path, TOP), editor.at("completion", path, TOP)
    assert (*answers, editor.actions(path, {"start": TOP, "end": TOP})) == (None, [], {})


@pytest.mark.parametrize("culprit", ["server.hover_at", "workspace.Linter", "a message"])
def test_trouble_is_reported_without_the_users_text_and_the_server_goes_on(editor_in, culprit, capfd):
    editor = editor_in({})
    editor.type("CLAUDE.md", LEAK)
    if culprit == "a message":
        editor.tell("textDocument/didChange", textDocument=credential("github"))
        said = editor.wait_for(lambda message: message.get("method") == "window/showMessage")
    else:
        with mock.patch(f"harness_lint.lsp.{culprit}", side_effect=ValueError(credential("github"))):
            editor.tell("textDocument/didSave", textDocument={"uri": editor.uri("CLAUDE.md")})
            editor.requests.write(
                framed(
                    {
                        "id": 0,
                        "method": "textDocument/hover",
                        "params": {"textDocument": {"uri": editor.uri("CLAUDE.md")}, "position": TOP},
                    }
                )
            )
            said = editor.wait_for(lambda message: message.get("method") == "window/showMessage")
    assert credential("github")[-8:] not in json.dumps([said, editor.received, capfd.readouterr()])
    assert codes(editor.type("CLAUDE.md", PATH)) == ["ABSOLUTE_PATH"]


SESSION = [
    {"id": 1, "method": "initialize", "params": {"processId": None, "rootUri": None, "capabilities": {}}},
    {"id": 2, "method": "shutdown"},
    {"method": "exit"},
]


@posix_only
@pytest.mark.parametrize("arguments", [["--command", "lsp"], ["lsp", "--stdio"]])
def test_the_command_serves_even_beside_a_folder_of_its_name(tmp_path, arguments):
    write_project(tmp_path, {"lsp/a.py": ""})
    stdin, environment = b"".join(map(framed, SESSION)), environment_with_home(tmp_path / "home")
    done = subprocess.run(
        [*COMMAND, *arguments], cwd=tmp_path, input=stdin, env=environment, capture_output=True, check=False
    )
    assert (done.returncode, b"completionProvider" in done.stdout, done.stderr) == (0, True, b"")
    assert "--command lsp" in harness_lint(tmp_path, "lsp").stderr


@pytest.mark.parametrize(("messages", "status"), [(1, 1), (2, 0)], ids=["without a shutdown", "after one"])
def test_the_server_ends_when_the_editor_goes_away(tmp_path, messages, status):
    stdin = b"".join(map(framed, SESSION[:messages])).decode()
    with mock.patch("harness_lint.cli.commands.lsp.gc"):
        assert harness_lint(tmp_path, "lsp", stdin=stdin).status == status
