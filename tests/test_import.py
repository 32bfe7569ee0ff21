"""Imports whose warnings are pinned whole, which a case's list of codes cannot do."""

import pytest

from harness_lint import dump_manifests, import_from
from tests.cases.run import has
from tests.support.trees import as_json

URL = "https://example.com/mcp"
GEMINI = ".gemini/settings.json"


def command(line):
    return {"type": "command", "command": line}


def servers(**entries):
    return as_json({"mcpServers": entries})


IMPORTS = {
    "an unmapped event is named once, however many commands it has": (
        "claude-code",
        {".claude/settings.json": as_json({"hooks": {"Stopp": [{"hooks": [command("a"), command("b")]}]}})},
        [{"handler": "a", "order": None, "deterministic": None}, {"handler": "b"}],
        [("HOOK_EVENT_UNMAPPED", "hooks.Stopp")],
    ),
    "a skipped handler is named by its position and type": (
        "claude-code",
        {".claude/settings.json": as_json({"hooks": {"Stop": [{"hooks": [{"type": "http", "url": URL}]}]}})},
        [],
        [("HOOK_ENTRY_SKIPPED", "Stop[0].hooks[0]: its type is http")],
    ),
    "an invalid server is named, and no more": (
        "claude-code",
        {
            ".mcp.json": servers(
                a={"url": URL}, b={"command": "b", "url": URL}, c={"command": "c", "type": "sse"}
            )
        },
        [],
        [("PROVIDER_ENTRY_INVALID", name) for name in "abc"],
    ),
    "the alias of http, and credentials that are not those of oauth": (
        "claude-code",
        {
            ".mcp.json": servers(
                a={"type": "streamable-http", "url": URL, "headers": {"X": "y"}, "oauth": {"id": "z"}}
            )
        },
        [{"transport": "streamable-http", "credentials": ["X"], "reads": [], "writes": [], "provides": None}],
        [("PROVIDER_VALUES_STRIPPED", "a: url, headers, oauth")],
    ),
    "a subfolder names a command, and not an agent": (
        "claude-code",
        {".claude/agents/x/a.md": "---\nname: a\n---\n", ".claude/commands/x/b.md": "Go $ARGUMENTS\n"},
        [{"name": "a"}, {"name": "x:b", "arguments": None}],
        [],
    ),
    "Codex has no type, and keeps the names of its keys": (
        "codex",
        {
            ".codex/config.toml": f'[mcp_servers.a]\nurl = "{URL}"\nauth = "oauth"\n'
            'http_headers = {X = "y"}\n'
            f'[mcp_servers.b]\nurl = "{URL}"\ncommand = "b"\n'
        },
        [{"transport": "streamable-http", "credentials": ["X"], "harnessSpecific": {"shape": {"auth": {}}}}],
        [("PROVIDER_VALUES_STRIPPED", "a: url, auth, http_headers"), ("PROVIDER_ENTRY_INVALID", "b")],
    ),
    "where the path gives the name by design, nothing is said of it": (
        "opencode",
        {".opencode/agents/x/a.md": "Go\n", ".opencode/skills/b.md": "---\nname: other\n---\n"},
        [{"name": "x/a"}, {"name": "b", "entry": "b.md", "harnessSpecific": {"name": "other"}}],
        [],
    ),
    "a file with two sections is spoken of once": (
        "gemini",
        {GEMINI: '{"hooks": {}, "mcpServers": {}, "ui": {}}'},
        [],
        [
            ("EMPTY_CONFIG", "no entries under hooks, mcpServers"),
            ("CONFIG_EXTRA_KEYS", "ui"),
            ("CANONICAL_NORMALIZATION", "the file is not in canonical form"),
        ],
    ),
    "an empty file": ("gemini", {GEMINI: ""}, [], [("EMPTY_CONFIG", "the file holds no keys")]),
    "a file with only other keys": (
        "gemini",
        {GEMINI: as_json({"ui": {}})},
        [],
        [("CONFIG_EXTRA_KEYS", "ui")],
    ),
    "a bare URL has no transport, and the real key is named": (
        "gemini",
        {GEMINI: servers(a={"url": URL}, b={"httpUrl": URL})},
        [{"transport": None}, {"transport": "streamable-http"}],
        [
            ("PROVIDER_TRANSPORT_UNKNOWN", "a"),
            ("PROVIDER_VALUES_STRIPPED", "a: url"),
            ("PROVIDER_VALUES_STRIPPED", "b: httpUrl"),
        ],
    ),
    "wildcards among an agent's tools stay": (
        "gemini",
        {".gemini/agents/a.md": '---\nname: a\ntools: ["*", "mcp_*"]\n---\n'},
        [{"tools": ["*", "mcp_*"]}],
        [],
    ),
    "Cursor's paths are no triggers, and it reads no other harness's agents": (
        "cursor",
        {".claude/agents/b.md": "Go\n", ".codex/skills/a/SKILL.md": "---\nname: a\npaths: src/**\n---\n"},
        [{"triggers": [], "knownCompatible": ["codex"], "harnessSpecific": {"paths": "src/**"}}],
        [],
    ),
}


@pytest.mark.parametrize(("harness", "files", "manifests", "warnings"), IMPORTS.values(), ids=IMPORTS)
def test_an_import_gives_exactly_these(harness, files, manifests, warnings):
    result = import_from(harness, files)
    found = dump_manifests(result.manifests)
    assert [each for each, wanted in zip(found, manifests, strict=True) if not has(each, wanted)] == []
    assert [(each.code, each.detail) for each in result.warnings] == warnings
