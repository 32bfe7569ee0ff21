"""Random trees of the keys and values that adapters look for, so that they meet in every wrong way."""

import json

from hypothesis import strategies as st

from tests.support.credentials import credential

KEYS = st.sampled_from(
    "hooks mcpServers mcp servers Stop stop PreToolUse SessionStart command commands agent args env "
    "environment headers url httpUrl type cwd matcher template prompt description name tools disallowedTools "
    "permission model globs paths metadata enabled timeout env_vars env_http_headers instructions "
    "* /a /b".split()
)
WORDS = st.sampled_from(
    [
        "",
        "command",
        "local",
        "http",
        "a b",
        "Read",
        "deny",
        "${A}",
        "/opt/a --x=y",
        "[redacted]",
        credential("github"),
    ]
)
TREES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)
ENTRIES = st.builds(
    dict.__or__,
    st.fixed_dictionaries({"command": WORDS | st.lists(WORDS), "type": WORDS})
    | st.fixed_dictionaries({"command": WORDS})
    | st.fixed_dictionaries({"url": WORDS}),
    st.dictionaries(KEYS, TREES, max_size=3),
)
GROUPS = st.fixed_dictionaries({"hooks": st.lists(ENTRIES | TREES, max_size=3)}, optional={"matcher": TREES})
SECTIONS = st.dictionaries(KEYS, ENTRIES | st.lists(GROUPS | ENTRIES, max_size=3) | TREES, max_size=3)
CONFIGS = st.dictionaries(
    st.sampled_from(["hooks", "mcpServers", "mcp", "agent"]) | KEYS, SECTIONS | TREES, max_size=3
)


def as_json(value):
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


def as_frontmatter(table):
    return (
        "---\n"
        + "".join(f"{json.dumps(key)}: {json.dumps(value)}\n" for key, value in table.items())
        + "---\n"
    )


def as_toml(table):
    """TOML has no null."""

    def inline(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{json.dumps(key)} = {inline(each)}" for key, each in value.items()) + "}"
        return (
            f"[{', '.join(map(inline, value))}]"
            if isinstance(value, list)
            else json.dumps("" if value is None else value)
        )

    return "".join(f"{json.dumps(key)} = {inline(value)}\n" for key, value in table.items())
