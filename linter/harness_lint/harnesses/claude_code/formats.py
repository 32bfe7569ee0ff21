"""How Claude Code reads each kind of file in a project."""

from collections.abc import Iterator
from dataclasses import replace

from harness_lint.formats.commands import Reading, Use
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.entry_format import Entry
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.servers import ServerSection, Verdict, has_text
from harness_lint.harnesses.claude_code import keys
from harness_lint.harnesses.shared import (
    DESCRIPTION,
    HTTP_TYPES,
    MODEL,
    NAME,
    NAME_AND_DESCRIPTION,
    RELEVANT_FILES,
    SKILL_KEYS,
    USER_ONLY,
    lists,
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
    EntrySpelling,
    HookSpelling,
    Placeholders,
    References,
    Route,
    ServerSpelling,
    Wire,
)
from harness_lint.spec.events import Moment
from harness_lint.spec.traits import MILLISECONDS, Trait
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.values import Table

EVENTS = {
    "SessionStart": Moment.SESSION_STARTS,
    "SessionEnd": Moment.SESSION_ENDS,
    "UserPromptSubmit": Moment.PROMPT_SENT,
    "PreToolUse": Moment.BEFORE_TOOL,
    "PostToolUse": Moment.AFTER_TOOL,
    "PostToolUseFailure": Moment.TOOL_FAILED,
    "PermissionRequest": Moment.PERMISSION_ASKED,
    "Stop": Moment.TURN_ENDS,
    "SubagentStart": Moment.SUBAGENT_STARTS,
    "SubagentStop": Moment.SUBAGENT_STOPS,
    "PreCompact": Moment.BEFORE_COMPACTION,
    "PostCompact": Moment.AFTER_COMPACTION,
    "Notification": Moment.NOTIFICATION,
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


def _judge_server(entry: Table) -> Verdict:
    kind = entry.get("type")
    if "command" in entry:
        starts = has_text(entry, "command") and "url" not in entry and kind in (None, "stdio")
        return Verdict.STDIO if starts else Verdict.INVALID
    if kind in HTTP_TYPES:
        return Verdict.STREAMABLE_HTTP if has_text(entry, "url") else Verdict.INVALID
    return Verdict.UNKNOWN_TRANSPORT if has_text(entry, "type") and kind != "stdio" else Verdict.INVALID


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


def _allowed_tools(key: str) -> dict[str, Reading]:
    """A key that takes one string of rules, or a list of them."""
    return {
        key: lambda value: _allow_rules(value) if isinstance(value, str) else (),
        f"{key}.*": _allow_rules,
    }


_ROOT = shell_variable("CLAUDE_PROJECT_DIR")
OWN_VARIABLES = r"CLAUDE_(?:PLUGIN_ROOT|PLUGIN_DATA|ENV_FILE|CODE_REMOTE|SKILL_DIR|SESSION_ID|EFFORT)"
_COMPACTION = ("manual", "auto")

HOOKS = HookSection(
    "hooks",
    events=EVENTS,
    handlers=keys.HOOK_HANDLERS,
    group=keys.HOOK_GROUP,
    is_posix=lambda handler, _: handler.get("shell") != "powershell",
    spelling=HookSpelling(
        keys=(
            traits.timeout("timeout"),
            traits.switch("async", Trait.BACKGROUND),
            traits.plain("statusMessage", Trait.STATUS_MESSAGE),
            traits.limit("if"),
            traits.idle("shell", "bash"),
        ),
        fixed={"type": "command"},
        takes_arguments=True,
        triggers={
            Moment.SESSION_STARTS: ("startup", "resume", "clear", "compact"),
            Moment.SESSION_ENDS: ("clear", "resume", "logout", "prompt_input_exit", "other"),
            Moment.BEFORE_COMPACTION: _COMPACTION,
            Moment.AFTER_COMPACTION: _COMPACTION,
        },
        exact_names=r"[\w ,|-]+",
        more_tool_events=["PermissionDenied"],
        ignores_matcher="""UserPromptSubmit PostToolBatch Stop TeammateIdle TaskCreated TaskCompleted
            WorktreeCreate WorktreeRemove MessageDisplay CwdChanged""".split(),
        filter_key="if",
        root_pattern=_ROOT,
        own_variables=OWN_VARIABLES,
        switches_off=lambda config, _: config.get("disableAllHooks") is True,
    ),
)
HOOKS_OF_A_SKILL = replace(HOOKS, handlers=keys.HOOK_HANDLERS_OF_A_SKILL)
_RESERVED_NAMES = "(?:workspace|claude-in-chrome|computer-use|Claude Preview|Claude Browser)$"
SERVERS = ServerSection(
    "mcpServers",
    judge=_judge_server,
    schema=keys.SERVER,
    refused_beside={"command": ["url"]},
    refused_names=f"^{_RESERVED_NAMES}",
    naming="give it another name: this one is reserved",
    may_be_bare=lambda site: bool(site.spot.project),  # it may be a plugin that is listed elsewhere
    spelling=ServerSpelling(
        routes=(
            Route("command", None, [Wire.STDIO]),
            *(Route("url", kind, [Wire.HTTP]) for kind in HTTP_TYPES),
            Route("url", "sse", [Wire.SSE]),
        ),
        keys=[traits.timeout("timeout", MILLISECONDS)],
        name_pattern=f"(?!{_RESERVED_NAMES}).+",
        switches_off=lambda config, names: lists(config, "disabledMcpjsonServers", names),
    ),
)

SETTINGS = ConfigFile(
    syntax=STRICT_JSON,
    sections=[HOOKS],
    pitfalls=keys.SETTINGS,
    access_keys="""permissions sandbox disableAllHooks enableAllProjectMcpServers enabledMcpjsonServers
        disabledMcpjsonServers enabledPlugins""".split(),
    readings={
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
MCP_PATH = ".mcp.json"
_REFERENCES = References(
    rf"(?=\$\{{)(?P<root>{_ROOT})|\$\{{(?:(?P<own>{OWN_VARIABLES})|(?P<name>\w+)(?::-(?P<default>[^}}$]*(?:\$[^}}$]*){{0,4}}))?)\}}",
    with_default="${NAME:-DEFAULT}",
)


def config_with(servers: ServerSection) -> ConfigFile:
    each_server = ".".join([*servers.keys, "*"])
    return ConfigFile(
        syntax=STRICT_JSON,
        sections=[servers],
        pitfalls=keys.MCP,
        readings={f"{each_server}.headersHelper": Use.SCRIPT},
        reference="${NAME}",
        references=_REFERENCES,
        expanded=[f"{each_server}.{key}" for key in ("command", "args", "env", "url", "headers")],
    )


MCP = config_with(SERVERS)

_INVOCATION = (fields.tools("allowed-tools", "allowedTools"), fields.text("argument-hint", "argumentHint"))
_INVOCATION_ACCESS = ("allowed-tools", "disallowed-tools", HOOKS.key)
_INVOCATION_READINGS = _allowed_tools("allowed-tools") | {"disallowed-tools": Use.RESTRICTION}
_PLACEHOLDERS = Placeholders(
    r"(?<!\S)!`(?P<shell>[^`]+)`|```!\s*\n(?P<shell_>(?s:.{1,4000}?))\n?```|(?<!\S)@(?P<file>[\w./-]*\w)"
    r"|\$ARGUMENTS\[(?P<position>\d{1,3})\]|\$(?P<position_>\d{1,3})\b|(?P<arguments>\$ARGUMENTS)"
    rf"|(?P<own>\$\{{(?:CLAUDE_PROJECT_DIR|{OWN_VARIABLES})\}})",
    arguments="$ARGUMENTS",
    position="$N",
    shell="!`COMMAND`",
    first_position=0,
)
_INVOCATION_LIMITS = (
    traits.limit("disallowed-tools"),
    traits.limit("hooks"),
    traits.limit("agent", lambda agent: agent != "general-purpose"),
    traits.idle("user-invocable", True),
    traits.idle("model", "inherit"),
)
SKILL = EntryFile(
    entry=Entry(
        SkillManifest,
        (NAME, DESCRIPTION, MODEL, *_INVOCATION),
        access_keys=_INVOCATION_ACCESS,
        spelling=EntrySpelling(
            (*SKILL_KEYS, USER_ONLY, RELEVANT_FILES, *_INVOCATION_LIMITS), placeholders=_PLACEHOLDERS
        ),
    ),
    sections=[HOOKS_OF_A_SKILL],
    pitfalls=keys.SKILL,
    readings=_INVOCATION_READINGS,
)
COMMAND = EntryFile(
    entry=Entry(
        CommandManifest,
        (DESCRIPTION, fields.words("arguments"), *_INVOCATION),
        access_keys=_INVOCATION_ACCESS,
        # In any other harness only the user can start a command.
        spelling=EntrySpelling(
            (traits.idle(USER_ONLY.name, True, False), *_INVOCATION_LIMITS), placeholders=_PLACEHOLDERS
        ),
    ),
    separator=":",
    sections=[HOOKS_OF_A_SKILL],
    pitfalls=keys.COMMAND,
    readings=_INVOCATION_READINGS,
)
_AGENT_KEYS = (
    traits.names("disallowedTools", Trait.EXCEPT_TOOLS, ", ".join),
    traits.number("maxTurns", Trait.MAX_TURNS),
    traits.limit("permissionMode", lambda mode: mode in ("plan", "dontAsk")),
    traits.limit("hooks"),
    traits.limit("isolation"),
    traits.idle("model", "inherit"),
)
AGENT = EntryFile(
    entry=Entry(
        AgentManifest,
        (NAME, DESCRIPTION, fields.tools("tools", prefers_text=True), MODEL),
        access_keys=("tools", "disallowedTools", "permissionMode", SERVERS.key, HOOKS.key),
        spelling=EntrySpelling(_AGENT_KEYS, NAME_AND_DESCRIPTION, implied=[Trait.ASKS_FIRST]),
    ),
    sections=[HOOKS, SERVERS],
    pitfalls=keys.AGENT,
    readings=_allowed_tools("tools") | {"disallowedTools": Use.RESTRICTION},
)
RULE = EntryFile(entry=Entry(InstructionManifest, [fields.globs("paths")]), pitfalls=keys.RULE)
