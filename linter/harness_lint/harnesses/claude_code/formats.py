"""How Claude Code reads each kind of file in a project."""

from collections.abc import Iterator
from dataclasses import replace

from harness_lint.formats.commands import Use, UseOfValue
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.entry_format import EntryFormat
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.servers import ServerSection, ServerType, has_text
from harness_lint.harnesses import answers
from harness_lint.harnesses.claude_code import access, keys
from harness_lint.harnesses.shared import (
    DESCRIPTION,
    HTTP_TYPES,
    MODEL,
    NAME,
    NAME_AND_DESCRIPTION,
    RELEVANT_FILES,
    SKILL_KEYS,
    USER_ONLY,
    is_listed,
    shell_variable,
)
from harness_lint.manifests.types import (
    AgentManifest,
    CommandManifest,
    InstructionManifest,
    SkillManifest,
)
from harness_lint.spec import fields, traits
from harness_lint.spec.dialects import (
    EntryDialect,
    HookDialect,
    Placeholders,
    ServerDialect,
    Transport,
    TransportKey,
    VariableSyntax,
)
from harness_lint.spec.events import EventKind
from harness_lint.spec.traits import MILLISECONDS, Trait
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.values import Table

EVENTS = {
    "SessionStart": EventKind.SESSION_STARTS,
    "SessionEnd": EventKind.SESSION_ENDS,
    "UserPromptSubmit": EventKind.PROMPT_SENT,
    "PreToolUse": EventKind.BEFORE_TOOL,
    "PostToolUse": EventKind.AFTER_TOOL,
    "PostToolUseFailure": EventKind.TOOL_FAILED,
    "PermissionRequest": EventKind.PERMISSION_ASKED,
    "Stop": EventKind.TURN_ENDS,
    "SubagentStart": EventKind.SUBAGENT_STARTS,
    "SubagentStop": EventKind.SUBAGENT_STOPS,
    "PreCompact": EventKind.BEFORE_COMPACTION,
    "PostCompact": EventKind.AFTER_COMPACTION,
    "Notification": EventKind.NOTIFICATION,
    "Setup": None,
    "UserPromptExpansion": None,
    "PermissionDenied": None,
    "PostToolBatch": None,
    "MessageDisplay": None,
    "TaskCreated": None,
    "TaskCompleted": None,
    "StopFailure": None,
    "TeammateIdle": None,
    "InstructionsLoaded": None,
    "ConfigChange": None,
    "CwdChanged": None,
    "DirectoryAdded": None,
    "FileChanged": None,
    "WorktreeCreate": None,
    "WorktreeRemove": None,
    "Elicitation": None,
    "ElicitationResult": None,
    "PreModelSwitch": None,
    "PostModelSwitch": None,
}


def _classify_server(entry: Table) -> ServerType:
    kind = entry.get("type")
    if "command" in entry:
        starts = has_text(entry, "command") and "url" not in entry and kind in (None, "stdio")
        return ServerType.STDIO if starts else ServerType.INVALID
    if kind in HTTP_TYPES:
        return ServerType.STREAMABLE_HTTP if has_text(entry, "url") else ServerType.INVALID
    return ServerType.UNKNOWN_TRANSPORT if has_text(entry, "type") and kind != "stdio" else ServerType.INVALID


def _unused_keys(entry: Table) -> tuple[str, ...]:
    """The `type` decides between `command` and `url`, and with none the program is started."""
    return (
        ("url", "headers", "oauth") if entry.get("type", "stdio") == "stdio" else ("command", "args", "env")
    )


def _allow_rules(value: object) -> Iterator[tuple[str, Use]]:
    """In a path rule `//x` is absolute, while `/x` is relative to the project."""
    for rule in fields.split_list(value, ", "):
        tool, _, specifier = rule.removesuffix(")").partition("(")
        if tool in ("Bash", "PowerShell"):
            yield specifier, Use.COMMAND_PATTERN
        elif specifier.startswith("//"):
            yield specifier[1:], Use.PATH
        else:
            yield specifier, Use.TEXT if specifier.startswith("/") else Use.VALUE


def _allowed_tools(key: str) -> dict[str, UseOfValue]:
    """Describe a key that takes one string of permission rules, or a list of them."""
    return {
        key: lambda value: _allow_rules(value) if isinstance(value, str) else (),
        f"{key}.*": _allow_rules,
    }


_ROOT = shell_variable("CLAUDE_PROJECT_DIR")
OWN_VARIABLES = r"CLAUDE_(?:PLUGIN_ROOT|PLUGIN_DATA|ENV_FILE|CODE_REMOTE|SKILL_DIR|SESSION_ID|EFFORT)"
_COMPACTION = ("manual", "auto")
_TAKE_EVERY_TYPE = """PermissionDenied PermissionRequest PostToolBatch PostToolUse PostToolUseFailure Stop
    PreToolUse SubagentStop TaskCompleted TaskCreated TeammateIdle UserPromptExpansion
    UserPromptSubmit""".split()

HOOKS = HookSection(
    "hooks",
    events=EVENTS,
    handlers=keys.HOOK_HANDLERS,
    group=keys.HOOK_GROUP,
    events_by_type={
        **dict.fromkeys(("prompt", "agent"), _TAKE_EVERY_TYPE),
        "http": EVENTS.keys() - {"SessionStart", "Setup"},
    },
    is_posix=lambda handler, _: handler.get("shell") != "powershell",
    dialect=HookDialect(
        keys=(
            traits.timeout("timeout"),
            traits.switch("async", Trait.BACKGROUND),
            traits.plain("statusMessage", Trait.STATUS_MESSAGE),
            traits.restriction("if"),
            traits.default_value("shell", "bash"),
        ),
        fixed={"type": "command"},
        takes_arguments=True,
        triggers={
            EventKind.SESSION_STARTS: ("startup", "resume", "clear", "compact", "fork"),
            EventKind.SESSION_ENDS: ("clear", "resume", "logout", "prompt_input_exit", "other"),
            EventKind.BEFORE_COMPACTION: _COMPACTION,
            EventKind.AFTER_COMPACTION: _COMPACTION,
        },
        exact_names=r"[\w ,|-]+",
        more_tool_events=["PermissionDenied"],
        more_guard_events=["UserPromptExpansion", "ConfigChange"],
        ignores_matcher="""UserPromptSubmit PostToolBatch Stop TeammateIdle TaskCreated TaskCompleted
            WorktreeCreate WorktreeRemove MessageDisplay CwdChanged""".split(),
        filter_key="if",
        root_pattern=_ROOT,
        leaves_root_when="after the agent has run `cd`",
        ignored_answers=answers.IN_CLAUDE_CODES_FORMAT,
        checks_event_name=True,
        own_variables=OWN_VARIABLES,
        switches_off=lambda config, _: config.get("disableAllHooks") is True,
    ),
)
_RESERVED_NAMES = "(?:workspace|claude-in-chrome|computer-use|Claude Preview|Claude Browser)$"
SERVERS = ServerSection(
    "mcpServers",
    classify=_classify_server,
    schema=keys.SERVER,
    unused_keys=_unused_keys,
    refused_names=f"^{_RESERVED_NAMES}",
    naming="give it another name: this one is reserved",
    may_be_bare=lambda found_file: bool(
        found_file.path_match.project
    ),  # it may be a plugin that is listed elsewhere
    dialect=ServerDialect(
        transport_keys=(
            TransportKey("command", None, [Transport.STDIO]),
            *(TransportKey("url", kind, [Transport.HTTP]) for kind in HTTP_TYPES),
            TransportKey("url", "sse", [Transport.SSE]),
        ),
        keys=[traits.timeout("timeout", MILLISECONDS)],
        name_pattern=f"(?!{_RESERVED_NAMES}).+",
        switches_off=lambda config, names: is_listed(config, "disabledMcpjsonServers", names),
    ),
)

SETTINGS = ConfigFile(
    syntax=STRICT_JSON,
    sections=[replace(HOOKS, costly_events=keys.GUARD_EVENTS)],
    quirks=keys.SETTINGS,
    settings=access.SETTINGS,
    tool_keys=("permissions.allow", "permissions.ask", "permissions.deny"),
    access_keys="""permissions sandbox disableAllHooks enableAllProjectMcpServers enabledMcpjsonServers
        disabledMcpjsonServers enabledPlugins""".split(),
    uses={
        "env": Use.VALUE,
        "permissions.allow.*": _allow_rules,
        "permissions.additionalDirectories": Use.PATH,
        "permissions.ask": Use.RESTRICTION,
        "permissions.deny": Use.RESTRICTION,
        "sandbox.credentials": Use.RESTRICTION,
        "sandbox.filesystem.denyRead": Use.RESTRICTION,
        "sandbox.filesystem.denyWrite": Use.RESTRICTION,
        "claudeMdExcludes": Use.RESTRICTION,
        "deniedMcpServers": Use.RESTRICTION,
        "statusLine.command": Use.SCRIPT,
        "subagentStatusLine.command": Use.SCRIPT,
        "fileSuggestion.command": Use.SCRIPT,
        "apiKeyHelper": Use.SCRIPT,
        "awsAuthRefresh": Use.SCRIPT,
        "awsCredentialExport": Use.SCRIPT,
        "gcpAuthRefresh": Use.SCRIPT,
        "otelHeadersHelper": Use.SCRIPT,
    },
    secret_advice="delete it from this file and export NAME in your shell",
)
SETTINGS_PATH = ".claude/settings.json"
MCP_PATH = ".mcp.json"
_REFERENCES = VariableSyntax(
    rf"(?=\$\{{)(?P<root>{_ROOT})|\$\{{(?:(?P<own>{OWN_VARIABLES})|(?P<name>\w+)(?::-(?P<default>[^}}$]*(?:\$[^}}$]*){{0,4}}))?)\}}",
    with_default="${NAME:-DEFAULT}",
)


def config_with(*sections: ServerSection) -> ConfigFile:
    servers = [".".join([*each.keys, "*"]) for each in sections]
    return ConfigFile(
        syntax=STRICT_JSON,
        sections=sections,
        quirks=keys.MCP,
        uses={f"{each}.headersHelper": Use.SCRIPT for each in servers},
        reference="${NAME}",
        references=_REFERENCES,
        expanded=[
            f"{each}.{key}" for each in servers for key in ("command", "args", "env", "url", "headers")
        ],
    )


MCP = config_with(SERVERS)
MCP_IN_FIRST_PINS = config_with(replace(SERVERS, unused_keys=lambda entry: ()))

_INVOCATION = (fields.tools("allowed-tools", "allowedTools"), fields.text("argument-hint", "argumentHint"))
_INVOCATION_ACCESS = ("allowed-tools", "disallowed-tools", HOOKS.key)
_INVOCATION_READINGS = _allowed_tools("allowed-tools") | {"disallowed-tools": Use.RESTRICTION}
_PLACEHOLDERS = Placeholders(
    r"(?<!\S)!`(?P<shell>[^`]+)`|```!\s*(?!```)(?P<shell_>\S(?s:.*?))\n?```|(?<!\S)@(?P<file>[\w./-]*\w)"
    r"|\$ARGUMENTS\[(?P<position>\d{1,3})\]|\$(?P<position_>\d{1,3})\b|(?P<arguments>\$ARGUMENTS)"
    rf"|(?P<own>\$\{{(?:CLAUDE_PROJECT_DIR|{OWN_VARIABLES})\}})",
    arguments="$ARGUMENTS",
    position="$N",
    shell="!`COMMAND`",
    shell_block="```!",
    first_position=0,
)
_INVOCATION_LIMITS = (
    traits.restriction("disallowed-tools"),
    traits.restriction("hooks"),
    traits.restriction("agent", lambda agent: agent != "general-purpose"),
    traits.default_value("user-invocable", True),
    traits.default_value("model", "inherit"),
)
SKILL = EntryFile(
    entry=EntryFormat(
        SkillManifest,
        (NAME, DESCRIPTION, MODEL, *_INVOCATION),
        access_keys=_INVOCATION_ACCESS,
        settings=access.INVOCATION,
        dialect=EntryDialect(
            (*SKILL_KEYS, USER_ONLY, RELEVANT_FILES, *_INVOCATION_LIMITS), placeholders=_PLACEHOLDERS
        ),
    ),
    sections=[HOOKS],
    quirks=keys.SKILL,
    uses=_INVOCATION_READINGS,
)
COMMAND = EntryFile(
    entry=EntryFormat(
        CommandManifest,
        (DESCRIPTION, fields.words("arguments"), *_INVOCATION),
        access_keys=_INVOCATION_ACCESS,
        settings=access.INVOCATION,
        # In the other harnesses only the user can start a command.
        dialect=EntryDialect(
            (traits.default_value(USER_ONLY.name, True, False), *_INVOCATION_LIMITS),
            placeholders=_PLACEHOLDERS,
        ),
    ),
    separator=":",
    sections=[HOOKS],
    quirks=keys.COMMAND,
    uses=_INVOCATION_READINGS,
)
_AGENT_KEYS = (
    traits.names("disallowedTools", Trait.EXCEPT_TOOLS, ", ".join),
    traits.number("maxTurns", Trait.MAX_TURNS),
    traits.restriction("permissionMode", lambda mode: mode in ("plan", "dontAsk")),
    traits.restriction("hooks"),
    traits.restriction("isolation"),
    traits.default_value("model", "inherit"),
)
AGENT = EntryFile(
    entry=EntryFormat(
        AgentManifest,
        (NAME, DESCRIPTION, fields.tools("tools", prefers_text=True), MODEL),
        access_keys=("tools", "disallowedTools", "permissionMode", SERVERS.key, HOOKS.key),
        settings=access.AGENT,
        dialect=EntryDialect(_AGENT_KEYS, NAME_AND_DESCRIPTION, implied=[Trait.ASKS_FIRST]),
    ),
    sections=[HOOKS, SERVERS],
    quirks=keys.AGENT,
    uses=_allowed_tools("tools") | {"disallowedTools": Use.RESTRICTION},
)
RULE = EntryFile(entry=EntryFormat(InstructionManifest, [fields.globs("paths")]), quirks=keys.RULE)
