"""The keys that Gemini CLI reads, and what it does about a wrong one."""

from harness_lint.harnesses.shared import (
    MATCHER_IN_A_HANDLER,
    NO_ARGUMENTS_OR_FILTER,
    OTHER_NAMES_FOR_SERVERS,
    STANDARD_SKILL_KEYS,
)
from harness_lint.spec.key_table import KeyTable
from harness_lint.spec.quirks import Quirks, UnsafeSetting
from harness_lint.spec.schema import (
    ANYTHING,
    BOOLEAN,
    COUNT,
    NUMBER,
    TABLE,
    TABLE_OF_TEXT,
    TEXT,
    TEXTS,
    IgnoredKey,
    Schema,
    each,
    matching,
    one_of,
    tolerating,
)
from harness_lint.syntax.markdown_document import tab_for_an_indent
from harness_lint.syntax.toml_document import escape_of_toml_1_1
from harness_lint.syntax.values import Table

COMPLAINS = "reports its settings as invalid at every start"
# Gemini CLI converts a variable's text to a number or a boolean.
_EXPANDED = matching(r"\$.+|[0-9]+|true|false", "a variable", "$NAME")
_NUMBER, _BOOLEAN = (tolerating(kind, _EXPANDED) for kind in (NUMBER, BOOLEAN))

HOOK_GROUP = Schema({**each(ANYTHING, "matcher hooks"), "sequential": _BOOLEAN}, on_wrong_value=COMPLAINS)
HOOK_HANDLERS = {
    "command": Schema(
        {**each(TEXT, "type command name description"), "timeout": _NUMBER, "env": TABLE},
        on_wrong_value=COMPLAINS,
        required=("type", "command"),
        refuses_null=True,
        ignored=MATCHER_IN_A_HANDLER | NO_ARGUMENTS_OR_FILTER,
    )
}

_SWITCH_OFF = 'delete it, and list the server in "mcp": {"excluded": [...]}'
SETTINGS_TABLE = KeyTable(
    __package__, "settings", refinements={"model": lambda model: model._replace(example='{"name": "..."}')}
)
SERVER = Schema(
    SETTINGS_TABLE.keys_at("mcpServers/*"),
    on_wrong_value=COMPLAINS,
    is_strict=True,
    refuses_null=True,
    renames={
        "environment": "env",
        "http_headers": "headers",
        "serverUrl": "url",
        "enabled_tools": "includeTools",
        "disabled_tools": "excludeTools",
    },
    ignored={"disabled": IgnoredKey(_SWITCH_OFF, (False,)), "enabled": IgnoredKey(_SWITCH_OFF, (True,))},
)
SERVER_OF_AN_AGENT = Schema(
    {
        "type": one_of("http", "sse"),
        **each(TEXT, "command cwd url http_url tcp description"),
        **each(TEXTS, "args include_tools exclude_tools"),
        **each(TABLE_OF_TEXT, "env headers"),
        "timeout": NUMBER,
        "trust": BOOLEAN,
        "auth": TABLE,
    },
    "skips this agent",
    refuses_null=True,
)

_MOVED = {
    "contextFileName": '"context": {"fileName": ...}',
    "includeDirectories": '"context": {"includeDirectories": ...}',
    "fileFiltering": '"context": {"fileFiltering": ...}',
    "coreTools": '"tools": {"core": ...}',
    "allowedTools": '"tools": {"allowed": ...}',
    "excludeTools": '"tools": {"exclude": ...}',
    "allowMCPServers": '"mcp": {"allowed": ...}',
    "excludeMCPServers": '"mcp": {"excluded": ...}',
}
SETTINGS = Quirks(
    Schema(
        SETTINGS_TABLE.keys_at().with_keys({"mcpServers": TABLE}),  # the servers are checked one by one
        on_wrong_value=COMPLAINS,
        refuses_null=True,
        renames=dict.fromkeys(OTHER_NAMES_FOR_SERVERS, "mcpServers"),
        ignored={key: IgnoredKey(f"write it as {home}") for key, home in _MOVED.items()},
    ),
    unsafe_settings=[
        UnsafeSetting(
            "mcpServers.*.trust",
            lambda trust, _: trust is True,
            "{harness} runs every tool of this MCP server without approval, "
            "for everyone who trusts the project",
            'delete it, and list the harmless tools in "tools": {"allowed": [...]}',
        ),
        UnsafeSetting(
            "tools.allowed.*",
            lambda tool, _: tool == "run_shell_command",
            "{harness} runs any command without approval, for everyone who trusts the project",
            'list the commands, such as "run_shell_command(npm test)"',
        ),
    ],
    rejects_bom=True,
)

SKILL = Quirks(
    Schema(STANDARD_SKILL_KEYS, "skips this skill", required=("name", "description"), takes_empty=True),
    tolerated_yaml="(?s).*",
    reads_utf16=True,
)
COMMAND = Quirks(
    Schema(each(TEXT, "prompt description"), "skips this command", required=["prompt"]),
    rejects_bom=True,
    rejects=escape_of_toml_1_1,
)

_NAME = matching("[a-z0-9_-]+", 'made of lowercase letters, digits, "-" and "_"', "reviewer")
_ANY_AGENT = {"kind": one_of("local", "remote"), "name": _NAME, **each(TEXT, "description display_name")}
_LOCAL_AGENT = Schema(
    {
        **_ANY_AGENT,
        "tools": TEXTS._replace(names_tools=True, example="[read_file, grep_search]"),
        "mcp_servers": TABLE,
        "model": TEXT,
        "temperature": NUMBER,
        **each(COUNT, "max_turns timeout_mins"),
    },
    "skips this agent",
    required=("name", "description"),
    is_strict=True,
    refuses_null=True,
)
_REMOTE_AGENT = _LOCAL_AGENT._replace(
    keys={**_ANY_AGENT, **each(TEXT, "agent_card_url agent_card_json"), "auth": TABLE}, required=["name"]
)


def _if_remote(agent: Table) -> Schema | None:
    if any(key.startswith("agent_card") for key in agent):
        return _REMOTE_AGENT
    return (
        _REMOTE_AGENT._replace(required=("name", "agent_card_url")) if agent.get("kind") == "remote" else None
    )


AGENT = Quirks(
    _LOCAL_AGENT,
    variant=_if_remote,
    rejects=tab_for_an_indent,
    tolerated_yaml="(?!)",
)
