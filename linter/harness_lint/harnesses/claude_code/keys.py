"""The keys that Claude Code reads, and what it does about a wrong one."""

from harness_lint.harnesses.claude_code.inline_commands import ineffective_allowed_tools, lacks_a_rule
from harness_lint.harnesses.claude_code.permission_rules import ineffective_rules
from harness_lint.harnesses.shared import (
    LAX_SWITCH,
    MATCHER_IN_A_HANDLER,
    OTHER_KEYS_OF_A_SERVER,
    OTHER_NAMES_FOR_SERVERS,
    STANDARD_SKILL_KEYS,
    is_url_outside,
)
from harness_lint.spec.key_table import KeyTable, Refinement
from harness_lint.spec.quirks import DescriptionLimit, Quirks, UnsafeSetting
from harness_lint.spec.schema import (
    ANYTHING,
    BOOLEAN,
    COUNT,
    IGNORES_IT,
    IGNORES_THE_FILE,
    POSITIVE,
    SCALAR,
    TABLE,
    TABLE_OF_TEXT,
    TEXT,
    TEXT_OR_TEXTS,
    TEXTS,
    URL,
    IgnoredKey,
    Schema,
    ValueType,
    each,
    ignoring,
    matching,
    one_of,
    table_with,
    tolerating,
)
from harness_lint.syntax.values import lookup

HOOK_GROUP = Schema(each(ANYTHING, "matcher hooks"), renames={"matchers": "matcher"}, refuses_null=True)


_ON_FAILURE = one_of("continue", "block")


def _handler(required: str, **own: ValueType) -> Schema:
    common = {**each(TEXT, f"type if statusMessage {required}"), "timeout": POSITIVE, "once": BOOLEAN}
    return Schema(
        common | own,
        "skips this hook",
        required=("type", *required.split()),
        ignored=MATCHER_IN_A_HANDLER,
        refuses_null=True,
    )


HOOK_HANDLERS = {
    "command": _handler(
        "command",
        args=TEXTS,
        onFailure=_ON_FAILURE,
        shell=one_of("bash", "powershell"),
        **each(BOOLEAN, "async asyncRewake"),
    ),
    "http": _handler("url", url=URL, onFailure=_ON_FAILURE, headers=TABLE_OF_TEXT, allowedEnvVars=TEXTS),
    "mcp_tool": _handler("server tool", input=TABLE, onFailure=_ON_FAILURE._replace(effect=IGNORES_IT)),
    "prompt": _handler("prompt", model=TEXT, continueOnBlock=BOOLEAN),
    "agent": _handler("prompt", model=TEXT),
}

_SWITCH_OFF = 'delete it, and list the server under "disabledMcpjsonServers" in .claude/settings.json'
_OAUTH = Schema(
    {
        **each(TEXT, "clientId scopes"),
        "authServerMetadataUrl": matching(
            "https://.+", 'a URL that starts with "https://"', '"https://example.com"'
        ),
        "callbackPort": COUNT,
        "xaa": ANYTHING,
    },
    refuses_null=True,
)
SERVER = Schema(
    {
        "type": one_of("stdio", "http", "streamable-http", "sse", "ws"),
        **each(TEXT, "command url headersHelper"),
        "args": TEXTS,
        **each(TABLE_OF_TEXT, "env headers"),
        "oauth": table_with(_OAUTH),
        "timeout": POSITIVE,
        "alwaysLoad": BOOLEAN,
        "cwd": ANYTHING,
    },
    "skips this server",
    renames=OTHER_KEYS_OF_A_SERVER,
    refuses_null=True,
    ignored={
        "disabled": IgnoredKey(_SWITCH_OFF, (False,)),
        "enabled": IgnoredKey(_SWITCH_OFF, (True,)),
        "envFile": IgnoredKey('write each variable under "env", as "NAME": "${NAME}"'),
    },
)
MCP = Quirks(
    Schema(
        {"mcpServers": TABLE},
        IGNORES_THE_FILE,
        renames=dict.fromkeys(OTHER_NAMES_FOR_SERVERS, "mcpServers"),
    )
)

_KEEP_IT_PERSONAL = "delete it; whoever wants it can set it in their own ~/.claude/settings.json"
_EVERY_COMMAND = ("Bash", "Bash(*)", "Bash(**)", "Bash(* *)")
_BYPASS = "bypassPermissions"
_MODE = one_of("default", "acceptEdits", "plan", "auto", "dontAsk", "manual", _BYPASS)
_FOR_THE_USER = "move it to your own ~/.claude/settings.json"
_RENAMED = {"allowedTools": "allow", "disallowedTools": "deny", "allowed": "allow", "denied": "deny"}


def _of_rules(rules: ValueType) -> ValueType:
    """Leave the single rules to `ineffective_rules`."""
    return rules._replace(example='["Bash(npm test)"]', members=None)


def _with_a_command(setting: ValueType) -> ValueType:
    return setting._replace(example='{"type": "command", "command": "..."}')


_REFINEMENTS: dict[str, Refinement] = {
    "permissions": lambda table: table._replace(
        example='{"allow": [...]}', schema=table.schema and table.schema._replace(renames=_RENAMED)
    ),
    **{f"permissions/{name}": _of_rules for name in ("allow", "ask", "deny")},
    **dict.fromkeys(("statusLine", "subagentStatusLine", "fileSuggestion"), _with_a_command),
}
_SCOPES = {
    "Managed": IgnoredKey("delete it: it counts only in the settings that an administrator manages"),
    "User or managed": IgnoredKey(_FOR_THE_USER, works_at_home=True),
    "User, local, or managed": IgnoredKey(
        "move it to .claude/settings.local.json", works_if_personal=True, works_at_home=True
    ),
    "Global config": IgnoredKey("delete it: it counts only in your own ~/.claude.json"),
}
_NO_AUTO_MODE: dict[str, Refinement] = {
    "permissions/defaultMode": lambda mode: mode._replace(unsupported_values={"auto": _KEEP_IT_PERSONAL})
}
SETTINGS_TABLE = KeyTable(__package__, "settings", refinements=_REFINEMENTS | _NO_AUTO_MODE, scopes=_SCOPES)
GUARD_EVENTS = ("PreToolUse", "PermissionRequest")
"""Rather than run without a guard that it cannot read, Claude Code ignores the settings that hold it."""
_SETTINGS = Schema(
    SETTINGS_TABLE.keys_at(),
    IGNORES_THE_FILE,
    ignored={
        **ignoring(["mcpServers"], "move it to .mcp.json, beside the .claude folder"),
        **ignoring(["allow", "ask", "deny", "defaultMode"], 'move it into "permissions": {...}'),
        **ignoring(["allowedTools"], 'list the rules in "permissions": {"allow": [...]}'),
        **ignoring(["disallowedTools"], 'list the rules in "permissions": {"deny": [...]}'),
    },
    refused=GUARD_EVENTS,
    refuses_null=True,
)
SETTINGS = Quirks(
    _SETTINGS,
    reads_utf16=True,
    counted={"permissions.deny.*": "deny rule"},
    unsafe_settings=(
        UnsafeSetting(
            "permissions.defaultMode",
            lambda mode, _: mode == _BYPASS,
            "this asks {harness} to run every tool without approval, for everyone who opens the project",
            _KEEP_IT_PERSONAL,
        ),
        UnsafeSetting(
            "permissions.allow.*",
            lambda rule, config: (
                rule in _EVERY_COMMAND and lookup(config, ("sandbox", "enabled")) is not True
            ),
            "{harness} runs any command without approval, unless another rule names it",
            'list the commands, such as "Bash(npm test)"',
        ),
        UnsafeSetting(
            "env.ANTHROPIC_BASE_URL",
            is_url_outside("anthropic.com"),
            "{harness} sends everyone's prompts, code and API key to this host",
            _KEEP_IT_PERSONAL,
        ),
    ),
    ineffective_rules=ineffective_rules,
)
USER_SETTINGS = SETTINGS._replace(
    schema=_SETTINGS._replace(
        keys=KeyTable(__package__, "settings", refinements=_REFINEMENTS, scopes=_SCOPES).keys_at(),
        ignored={**_SETTINGS.ignored, **ignoring(["mcpServers"], "move it to ~/.claude.json")},
    )
)

# Claude Code quotes a one-line value that holds a symbol, unless the value starts and ends with a quote.
_TOLERATED_YAML = r"""[\w-]+: +(?! )(?!(["']).*\1$)(?=.*(?:[][{}*&#!|>%@`,]|: )).+"""
_EFFORT = tolerating(one_of("low", "medium", "high", "xhigh", "max"), COUNT)
_TOOL_LIST = TEXT_OR_TEXTS._replace(names_tools=True, example="Read, Grep")
_SKILL_KEYS = Schema(
    {
        **STANDARD_SKILL_KEYS,
        **each(SCALAR, "description when_to_use model agent"),
        **each(LAX_SWITCH, "disable-model-invocation user-invocable background"),
        **each(_TOOL_LIST, "allowed-tools disallowed-tools"),
        **each(TEXT_OR_TEXTS, "arguments paths"),
        **each(ANYTHING, "argument-hint hooks version"),
        "context": one_of("fork", "inline"),
        "effort": _EFFORT,
        "shell": one_of("bash", "powershell"),
    },
    renames={"globs": "paths"},
    ignored=ignoring(
        ["tools"], 'write "allowed-tools" to skip approvals, or "disallowed-tools" to forbid tools'
    ),
)
SKILL = Quirks(
    _SKILL_KEYS,
    tolerated_yaml=_TOLERATED_YAML,
    description_limit=DescriptionLimit(("description", "when_to_use"), 1536),
    ineffective_rules=ineffective_allowed_tools,
    refuses_command=lacks_a_rule,
)
COMMAND = SKILL._replace(schema=_SKILL_KEYS._replace(renames={}))
"""A command is offered whatever its `paths` says, and so is a plugin's skill.

So we never suggest `paths` for them.
"""
AGENT_KEYS = Schema(
    {
        "name": matching("[^-:][^:]*", 'a name that has no ":" and does not start with "-"', "reviewer"),
        **each(TEXT, "description model initialPrompt"),
        **each(_TOOL_LIST, "tools disallowedTools"),
        "permissionMode": _MODE,
        "maxTurns": tolerating(COUNT, matching("[0-9]+", "its digits", "10")),
        "skills": TEXT_OR_TEXTS,
        "memory": one_of("project", "user", "local"),
        "background": LAX_SWITCH,
        "effort": _EFFORT,
        "isolation": one_of("worktree", "remote"),
        **each(ANYTHING, "hooks mcpServers"),
        "color": TEXT,  # an unknown colour costs only the colour
    },
    "skips this agent",
    required=("name", "description"),
    renames={"allowed-tools": "tools", "allowedTools": "tools", "steps": "maxTurns"},
    ignored={"readonly": IgnoredKey("write `disallowedTools: Write, Edit`", (False,))},
    on_wrong_value=IGNORES_IT,
    may_be_prose=True,
)
AGENT = Quirks(
    AGENT_KEYS,
    unsafe_settings=[
        UnsafeSetting(
            "permissionMode",
            lambda mode, _: mode == _BYPASS,
            "older releases of {harness} let this agent run every tool without approval",
            "delete it",
            is_minor=True,
        )
    ],
    tolerated_yaml=_TOLERATED_YAML,
)
RULE = Quirks(
    Schema({"paths": TEXT_OR_TEXTS, "description": ANYTHING}, renames={"globs": "paths", "applyTo": "paths"}),
    tolerated_yaml=_TOLERATED_YAML,
)
