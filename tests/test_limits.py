"""Files at and past the limits, which are too large to be cases."""

import hashlib
import json
from collections import deque
from pathlib import Path

import pytest

from harness_lint.syntax import json_reader, source, toml_document, yaml_reader
from harness_lint.syntax.changes import LARGEST_TABLE
from harness_lint.syntax.faults import MAX_BYTES, MAX_SEARCHED_BYTES, MAX_SETTING, FaultKind
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.markdown_document import MARKDOWN
from harness_lint.syntax.source import Source
from harness_lint.syntax.toml_document import TOML
from harness_lint.tree.stored_source import StoredSource
from tests.support.credentials import assemble
from tests.support.projects import demonstrations, git, harness_lint, write_project

SKILL = ".claude/skills/a/SKILL.md"
HEAD = "---\nname: a\ndescription: A\n---\n"


def findings(root, *options):
    return harness_lint(root, "--format", "json", "--ignore", "CANONICAL_NORMALIZATION", *options).json[
        "findings"
    ]


def codes(root, *options):
    return [(each["path"], each["code"]) for each in findings(root, *options)]


def hook(command):
    return {"json": {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}}}


def write_large(path, size, start=b"Text.\n" * 2000):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(start)
        file.truncate(size)


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        (STRICT_JSON, " " * (MAX_BYTES + 1)),
        (MARKDOWN, "---\na: " + "[" * 100_000 + "\n---\n"),
        (
            MARKDOWN,
            "---\na: &a " + "[" * 150 + "]" * 150 + "\nb: " + "[" * 150 + "*a" + "]" * 150 + "\n---\n",
        ),
        (TOML, "a = " + "[" * 100_000),
        (TOML, "a = 0." + "1" * MAX_SETTING),
    ],
    ids=["size", "yaml", "alias", "toml", "number"],
)
def test_size_and_depth(syntax, text):
    assert Source("file", text).parse(syntax).kind is FaultKind.LIMIT


@pytest.mark.parametrize(
    ("syntax", "reader", "frame"),
    [
        (STRICT_JSON, json_reader, '{"a": %s}'),
        (TOML, toml_document, "a = %s"),
        (MARKDOWN, yaml_reader, "---\na: %s\n---\n"),
    ],
)
def test_the_number_of_values(monkeypatch, syntax, reader, frame):
    monkeypatch.setattr(reader, "MAX_VALUES", 100)
    assert Source("file", frame % ([1] * 98)).parse(syntax).value == {"a": [1] * 98}
    assert Source("file", frame % ([1] * 99)).parse(syntax).kind is FaultKind.LIMIT


@pytest.mark.parametrize(
    "path",
    ["CLAUDE.md", ".mcp.json", SKILL, ".claude/skills/a/data.txt", ".claude/skills/b/skill.md", "a.sh"],
)
@pytest.mark.parametrize("options", [[], ["--staged"]], ids=["disk", "index"])
def test_a_huge_file_is_refused_and_never_held_whole(tmp_path, monkeypatch, path, options):
    files = {
        SKILL: HEAD,
        "CLAUDE.md": "@a.sh\n",
        "AGENTS.md": "See CLAUDE.md\n",
        ".claude/settings.json": hook("sh a.sh"),
    }
    write_project(tmp_path, files | {"a.sh": "", ".cursor/rules/a.md": "A\n"}, use_git=False)
    write_large(tmp_path / path, MAX_SEARCHED_BYTES + 1)
    read, sizes = StoredSource._blocks, []
    monkeypatch.setattr(StoredSource, "_blocks", lambda *a: (sizes.append(len(b)) or b for b in read(*a)))
    if options:
        git(tmp_path, "init", "--quiet")
        git(tmp_path, "add", "--all")
    assert [each for each, code in codes(tmp_path, *options) if code == "FILE_TOO_LARGE"] == [path]
    assert max(sizes) <= MAX_BYTES


def test_a_huge_binary_file_of_a_skill_is_no_finding_and_has_its_hash(tmp_path):
    model = write_project(tmp_path, {SKILL: HEAD}) / ".claude/skills/a/model.bin"
    write_large(model, MAX_SEARCHED_BYTES + 1, b"\x89\x01\0\0")
    assert codes(tmp_path) == []
    assert (
        hashlib.sha256(Path(model).read_bytes()).hexdigest()
        in harness_lint(tmp_path, "import", "--from", "claude-code").stdout
    )


def test_a_command_that_no_system_would_start_is_refused_and_still_searched(tmp_path):
    write_project(tmp_path, {".claude/settings.json": hook("a" * MAX_SETTING)})
    assert codes(tmp_path) == []
    write_project(tmp_path, {".claude/settings.json": hook("a" * MAX_SETTING + " {{secret:github}}")})
    assert [code for _, code in codes(tmp_path)] == ["FILE_TOO_LARGE", "SECRET_LITERAL"]


def test_a_prompt_may_be_longer_than_a_command(tmp_path):
    prompt = "Be brief. " * MAX_SETTING
    config = {"json": {"command": {"a": {"template": prompt}}}}
    write_project(tmp_path, {"opencode.json": config, ".gemini/commands/a.toml": f'prompt = "{prompt}"'})
    assert codes(tmp_path) == []


@pytest.mark.parametrize(("members", "is_fixable"), [(10, True), (LARGEST_TABLE + 1, False)])
def test_a_huge_table_is_not_rebuilt_for_each_finding(tmp_path, members, is_fixable):
    rules = {f"a{number} b": "deny" for number in range(members)} | {"*": "ask"}
    variables = "".join(f"A{number} = 'a'\n" for number in range(members))
    server = (
        f"[mcp_servers.a]\ncommand = 'a'\n[mcp_servers.a.env]\n{variables}TOKEN = '{{{{secret:github}}}}'\n"
    )
    write_project(
        tmp_path, {"opencode.json": {"json": {"permission": {"bash": rules}}}, ".codex/config.toml": server}
    )
    assert [(each["code"], bool(each["fixable"])) for each in findings(tmp_path)] == [
        ("SECRET_LITERAL", is_fixable),
        ("PERMISSION_RULE_INVALID", is_fixable),
    ]


def test_many_secrets_of_one_kind_each_get_a_variable(tmp_path):
    tokens = [assemble("ghp_<a36>", seed) for seed in range(50)]
    write_project(tmp_path, {".mcp.json": {"json": {"mcpServers": {"a": {"command": "a", "args": tokens}}}}})
    harness_lint(tmp_path, "--fix", "--unsafe-fixes")
    references = json.loads((tmp_path / ".mcp.json").read_text())["mcpServers"]["a"]["args"]
    assert len({each for each in references if each.startswith("${")}) == 50


@pytest.mark.parametrize(
    "rule", ["allow()\n" * 200_000, f"prefix_rule([{'-' * 20_000}1])\n"], ids=["long", "deep"]
)
def test_rules_of_codex_that_are_too_large_to_parse_are_not_judged(tmp_path, rule):
    assert findings(write_project(tmp_path, {".codex/rules/a.rules": rule})) == []


def test_a_run_over_more_files_than_stay_parsed_reports_the_same(tmp_path, monkeypatch):
    root = write_project(tmp_path, demonstrations())
    commands = (["--format", "markdown"], ["--diff", "--unsafe-fixes"], ["matrix"], ["review"])
    with_all_parsed = [harness_lint(root, *each) for each in commands]
    monkeypatch.setattr(source, "_DECODED", deque())
    monkeypatch.setattr(source, "_MOST_DECODED", 2)
    assert [harness_lint(root, *each) for each in commands] == with_all_parsed


@pytest.mark.parametrize("command", ["sync", "convert --from claude-code --to codex"])
def test_a_conversion_names_a_huge_config_and_does_not_read_it(tmp_path, monkeypatch, command):
    write_project(tmp_path, {".harness-lint.toml": '[sync]\nfrom = "claude-code"\nto = ["codex"]\n'})
    write_large(tmp_path / ".mcp.json", 2 * MAX_SEARCHED_BYTES)
    read, sizes = StoredSource._blocks, [0]
    monkeypatch.setattr(StoredSource, "_blocks", lambda *a: (sizes.append(len(b)) or b for b in read(*a)))
    run = harness_lint(tmp_path, *command.split())
    assert (run.status, "larger than 8 MiB" in run.stderr, max(sizes) <= MAX_BYTES) == (1, True, True)
