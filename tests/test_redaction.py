"""Whatever is planted in a config position reaches no manifest, no warning and no redacted export.

Prose is the stated exception, and loses only its secrets: bodies, descriptions, unmapped frontmatter.
"""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness_lint import dump_manifests, export_to, import_from
from harness_lint.syntax.values import replaced, strings, value_at
from tests.support.credentials import credential, telling_parts
from tests.support.trees import as_frontmatter, as_json, as_toml

SECRETS = {credential(kind): telling_parts(kind) for kind in ("github", "slack", "jwt")}
# A program keeps its base name, so what must not show stands before that.
PLANTS = SECRETS | {
    place: ["planted"]
    for place in (
        "https://planted.example.com/mcp",
        "postgres://planted.example.com:5432/db",
        "planted.example.com:8443",
        "/home/planted/bin/run",
        "~/planted/run",
        "C:\\Users\\planted\\run.exe",
        "\\\\planted\\share\\run",
    )
}
SETTINGS = st.sampled_from(
    [
        "{}",
        "run {}",
        "run --flag={} -v",
        'sh -c "run {} now"',
        "X={} run",
        "a && {} b",
        "word " * 40 + "{}" + " word" * 40,
    ]
)

NESTED = {"a": "b", "inner": {"list": ["c"]}}
LOCAL = {
    "command": "run",
    "args": ["-v", "a"],
    "cwd": "a",
    "env": NESTED,
    "envFile": "a",
    "other": ["a", NESTED],
}
REMOTE = {"url": "a", "headers": NESTED, "headersHelper": "a", "oauth": NESTED, "auth": "a"}
SERVERS = {"a": LOCAL, "b": REMOTE | {"type": "http"}, "c": {"httpUrl": "a", "includeTools": ["a"]}, "d": "a"}
HANDLERS = [
    {
        "type": "command",
        "command": "run",
        "commandWindows": "a",
        "statusMessage": "a",
        "env": NESTED,
        "cwd": "a",
    },
    {"type": "command", "command": "run", "args": ["a", "b"]},
    {"type": "http", "url": "a", "headers": NESTED},
    {"type": "prompt", "prompt": "a"},
]
HOOKS = {"Stop": [{"matcher": "a", "note": "a", "hooks": HANDLERS}], "disabled": ["a"], "state": NESTED}
OPENCODE_SERVERS = {
    "a": {"type": "local", "command": ["run", "a"], "environment": NESTED},
    "b": REMOTE | {"type": "remote"},
}
FILES = [
    ("claude-code", ".mcp.json", as_json, {"mcpServers": SERVERS, "other": NESTED}),
    ("claude-code", ".claude/settings.json", as_json, {"hooks": HOOKS, "env": NESTED, "apiKeyHelper": "a"}),
    ("claude-code", ".claude/agents/a.md", as_frontmatter, {"hooks": HOOKS, "mcpServers": [SERVERS, "a"]}),
    ("cursor", ".claude/skills/a/SKILL.md", as_frontmatter, {"hooks": HOOKS}),
    ("codex", ".codex/config.toml", as_toml, {"mcp_servers": SERVERS, "hooks": HOOKS, "projects": NESTED}),
    ("codex", ".codex/hooks.json", as_json, {"hooks": HOOKS}),
    (
        "codex",
        ".codex/agents/a.toml",
        as_toml,
        {"mcp_servers": SERVERS, "notify": ["a"], "providers": NESTED},
    ),
    ("gemini", ".gemini/settings.json", as_json, {"mcpServers": SERVERS, "hooks": HOOKS, "ui": NESTED}),
    ("gemini", ".gemini/agents/a.md", as_frontmatter, {"mcp_servers": SERVERS, "auth": NESTED}),
    ("cursor", ".cursor/mcp.json", as_json, {"mcpServers": SERVERS}),
    ("cursor", ".cursor/hooks.json", as_json, {"version": "a", "hooks": {"stop": HANDLERS}}),
    ("opencode", "opencode.json", as_json, {"mcp": OPENCODE_SERVERS | {"servers": OPENCODE_SERVERS}}),
    (
        "opencode",
        "opencode.json",
        as_json,
        {"agent": {"a": {"mode": "a", "permission": NESTED}}, "provider": NESTED},
    ),
]
COMMENTS = {".toml": "# {}\n", "opencode.json": "// {}\n", "gemini/settings.json": "/* {} */\n"}


def plantings(config, text):
    """The config with the text in each of its strings, and as each of its keys, one at a time."""
    paths = [keys for keys, _ in strings(config)]
    for keys in paths:
        yield replaced(config, keys, text)
    for *outer, key in {keys[:length]: None for keys in paths for length in range(2, len(keys) + 1)}:
        if isinstance(key, str):
            table = value_at(config, outer)
            yield replaced(
                config, outer, {text if name == key else name: each for name, each in table.items()}
            )


def everything_shared(harness, path, text):
    manifests, warnings = import_from(harness, {path: text})
    return repr((dump_manifests(manifests), warnings, export_to(harness, manifests, {path: text})))


@pytest.mark.parametrize(("harness", "path", "write", "config"), FILES, ids=[each[1] for each in FILES])
@settings(max_examples=6)
@given(st.sampled_from(list(PLANTS)), SETTINGS)
def test_nothing_planted_in_a_config_is_shared(harness, path, write, config, plant, setting):
    text = setting.format(plant)
    comments = [
        comment.format(text) + write(config) for end, comment in COMMENTS.items() if path.endswith(end)
    ]
    for planted in [*map(write, plantings(config, text)), *comments]:
        shared = everything_shared(harness, path, planted)
        assert [part for part in PLANTS[plant] if part in shared] == [], planted


@given(st.sampled_from(list(SECRETS)), SETTINGS)
def test_no_secret_in_prose_is_shared(secret, setting):
    text = setting.format(secret)
    for harness, path, planted in [
        ("claude-code", ".claude/agents/a.md", as_frontmatter({"description": text, "other": [text]}) + text),
        ("gemini", ".gemini/commands/a.toml", as_toml({"description": text, "prompt": text}) + f"# {text}"),
        ("opencode", "opencode.json", as_json({"command": {"a": {"description": text, "template": text}}})),
        ("codex", "AGENTS.md", text),
    ]:
        shared = everything_shared(harness, path, planted)
        assert [part for part in SECRETS[secret] if part in shared] == []
        assert "[redacted]" in shared
