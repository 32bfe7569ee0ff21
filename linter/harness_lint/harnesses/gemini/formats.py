"""How Gemini CLI reads each kind of file."""

from collections.abc import Collection

from harness_lint.formats.commands import Use
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.entry_format import Entry
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.servers import ServerSection, Verdict, has_text
from harness_lint.harnesses.gemini import keys
from harness_lint.harnesses.shared import (
    DESCRIPTION,
    MODEL,
    NAME,
    NAME_AND_DESCRIPTION,
    STANDARD_SKILL,
    lists,
    shell_variable,
)
from harness_lint.manifests.types import AgentManifest, CommandManifest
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
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import Table, lookup

EVENTS = {
    "SessionStart": Moment.SESSION_STARTS,
    "SessionEnd": Moment.SESSION_ENDS,
    "BeforeAgent": Moment.PROMPT_SENT,
    "BeforeTool": Moment.BEFORE_TOOL,
    "AfterTool": Moment.AFTER_TOOL,
    "AfterAgent": Moment.TURN_ENDS,
    "PreCompress": Moment.BEFORE_COMPACTION,
    "Notification": Moment.NOTIFICATION,
    "BeforeModel": None,
    "AfterModel": None,
    "BeforeToolSelection": None,
}


def _judge_server(entry: Table) -> Verdict:
    """`httpUrl` beats `url`, which beats `command`."""
    if has_text(entry, "httpUrl"):
        return Verdict.STREAMABLE_HTTP
    if has_text(entry, "url"):
        return Verdict.STREAMABLE_HTTP if entry.get("type") == "http" else Verdict.UNKNOWN_TRANSPORT
    if has_text(entry, "command"):
        return Verdict.STDIO
    return Verdict.UNKNOWN_TRANSPORT if has_text(entry, "tcp") else Verdict.INVALID


def _switches_hook_off(config: Table, names: Collection[str]) -> bool:
    return any(
        lookup(config, (key, "enabled")) is False or lists(config, f"{key}.disabled", names)
        for key in ("hooksConfig", "hooks")
    )


def _switches_server_off(config: Table, names: Collection[str]) -> bool:
    has_allowlist = bool(lookup(config, ("mcp", "allowed")))
    return lists(config, "mcp.excluded", names) or (has_allowlist and not lists(config, "mcp.allowed", names))


_ROOT_NAMES = "(?:GEMINI|CLAUDE)_PROJECT_DIR"
_HOOKS = HookSection(
    "hooks",
    events=EVENTS,
    handlers=keys.HOOK_HANDLERS,
    group=keys.HOOK_GROUP,
    settings=["enabled", "disabled", "notifications"],
    lone_group=keys.COMPLAINS,
    settings_moved_to="hooksConfig",
    spelling=HookSpelling(
        keys=[traits.timeout("timeout", MILLISECONDS)],
        fixed={"type": "command"},
        triggers={
            Moment.SESSION_STARTS: ("startup", "resume", "clear"),
            Moment.SESSION_ENDS: ("exit", "clear", "logout", "prompt_input_exit", "other"),
            Moment.BEFORE_COMPACTION: ("manual", "auto"),
        },
        one_trigger_each=True,
        ignores_matcher=("BeforeAgent", "AfterAgent", "BeforeModel", "AfterModel", "BeforeToolSelection"),
        root_pattern=shell_variable(_ROOT_NAMES),
        own_variables="GEMINI_(?:CWD|PLANS_DIR|SESSION_ID)",
        switches_off=_switches_hook_off,
    ),
)
_TOOL_LISTS = (
    traits.names("includeTools", Trait.ONLY_TOOLS),
    traits.names("excludeTools", Trait.EXCEPT_TOOLS),
)
_SERVERS = ServerSection(
    "mcpServers",
    judge=_judge_server,
    schema=keys.SERVER,
    unrouted_keys=["tcp"],
    plain_keys=["description", *(key.name for key in _TOOL_LISTS)],
    spelling=ServerSpelling(
        routes=(
            Route("httpUrl", None, [Wire.HTTP]),
            Route("url", "http", [Wire.HTTP]),
            Route("url", "sse", [Wire.SSE]),
            Route("url", None, [Wire.HTTP, Wire.SSE]),
            Route("command", None, [Wire.STDIO]),
        ),
        keys=(traits.timeout("timeout", MILLISECONDS), *_TOOL_LISTS, traits.idle("trust", False)),
        has_cwd=True,
        switches_off=_switches_server_off,
    ),
)

SETTINGS = ConfigFile(
    syntax=JSON_WITH_COMMENTS,
    sections=[_HOOKS, _SERVERS],
    pitfalls=keys.SETTINGS,
    access_keys=("tools", "mcp", "security", "hooksConfig", "general.defaultApprovalMode"),
    sections_are_optional=True,
    readings={
        "context.includeDirectories": Use.PATH,
        "tools.sandboxAllowedPaths": Use.PATH,
        "tools.discoveryCommand": Use.SCRIPT,
        "tools.callCommand": Use.SCRIPT,
        "tools.allowed": Use.COMMAND_PATTERN,
        "tools.core": Use.COMMAND_PATTERN,
        "tools.confirmationRequired": Use.RESTRICTION,
        "tools.exclude": Use.RESTRICTION,
    },
    reference="${NAME}",
    references=References(
        r"\$(?P<name>[A-Za-z_]\w*)|\$\{(?P<name_>\w+)(?::-(?P<default>[^}$]*(?:\$[^}$]*){0,4}))?\}",
        with_default="${NAME:-DEFAULT}",
    ),
    instruction_name_keys=["context.fileName"],
    names_replace_its_own=True,
)
SKILL = EntryFile(entry=STANDARD_SKILL, reads_by_line=True, pitfalls=keys.SKILL)
_PLACEHOLDERS = Placeholders(
    r"!\{(?P<shell>(?:[^{}]|\{(?:[^{}]|\{[^{}]*\}){0,400}\}){0,4000})\}|!\{(?P<shell_>.*)"
    r"|@\{(?P<file>[^{}\n]+)\}|(?P<arguments>\{\{args\}\})",
    arguments="{{args}}",
    shell="!{COMMAND}",
    file="@{PATH}",
    quotes_arguments=True,
)
_AGENT_KEYS = (
    traits.number("temperature", Trait.TEMPERATURE),
    traits.number("max_turns", Trait.MAX_TURNS),
    traits.idle("kind", "local"),
    traits.idle("model", "inherit"),
)
COMMAND = EntryFile(
    entry=Entry(
        CommandManifest,
        [DESCRIPTION],
        body_keys=["prompt"],
        spelling=EntrySpelling(placeholders=_PLACEHOLDERS),
    ),
    syntax=TOML,
    separator=":",
    pitfalls=keys.COMMAND,
)
_SERVERS_OF_AN_AGENT = ServerSection(
    "mcp_servers",
    judge=_judge_server,
    schema=keys.SERVER_OF_AN_AGENT,
    unrouted_keys=("command", "url", "http_url", "tcp"),
)
AGENT = EntryFile(
    entry=Entry(
        AgentManifest,
        (NAME, DESCRIPTION, fields.tools("tools"), MODEL),
        config_keys=["mcp_servers", "auth"],
        access_keys=("tools", _SERVERS_OF_AN_AGENT.key, "agent_card_url", "agent_card_json"),
        spelling=EntrySpelling(_AGENT_KEYS, NAME_AND_DESCRIPTION, implied=[Trait.ASKS_FIRST]),
    ),
    sections=[_SERVERS_OF_AN_AGENT],
    pitfalls=keys.AGENT,
    allows_list=True,  # of remote agents
)
