"""How GitHub Copilot reads each kind of file."""

from dataclasses import replace

from harness_lint.formats.commands import Use
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.entry_format import Entry
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.servers import ServerSection, Verdict, has_text
from harness_lint.harnesses.copilot import keys
from harness_lint.harnesses.shared import (
    DESCRIPTION,
    HTTP_TYPES,
    MODEL,
    NAME,
    STANDARD_SKILL,
    USER_ONLY,
    judge_as_an_editor,
    shell_variable,
)
from harness_lint.manifests.types import AgentManifest, CommandManifest, InstructionManifest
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
from harness_lint.spec.quirks import Pitfalls
from harness_lint.spec.traits import MILLISECONDS, Key, Trait
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS_AND_TRAILING_COMMAS, STRICT_JSON
from harness_lint.syntax.values import Table

_OWN_EVENTS = {
    "sessionStart": Moment.SESSION_STARTS,
    "sessionEnd": Moment.SESSION_ENDS,
    "userPromptSubmitted": Moment.PROMPT_SENT,
    "preToolUse": Moment.BEFORE_TOOL,
    "postToolUse": Moment.AFTER_TOOL,
    "postToolUseFailure": Moment.TOOL_FAILED,
    "permissionRequest": Moment.PERMISSION_ASKED,
    "agentStop": Moment.TURN_ENDS,
    "subagentStart": Moment.SUBAGENT_STARTS,
    "subagentStop": Moment.SUBAGENT_STOPS,
    "preCompact": Moment.BEFORE_COMPACTION,
    "notification": Moment.NOTIFICATION,
    "userPromptTransformed": None,
    "preMcpToolCall": None,
    "errorOccurred": None,
}
# With one of these, a hook is given its input as Claude Code gives it.
_SECOND_NAMES = {
    "SessionStart": "sessionStart",
    "SessionEnd": "sessionEnd",
    "UserPromptSubmit": "userPromptSubmitted",
    "PreToolUse": "preToolUse",
    "PostToolUse": "postToolUse",
    "PostToolUseFailure": "postToolUseFailure",
    "PermissionRequest": "permissionRequest",
    "Stop": "agentStop",
    "SubagentStart": "subagentStart",
    "SubagentStop": "subagentStop",
    "PreCompact": "preCompact",
    "Notification": "notification",
    "ErrorOccurred": "errorOccurred",
}
EVENTS = _OWN_EVENTS | {name: _OWN_EVENTS[own] for name, own in _SECOND_NAMES.items()}

_ROOT_NAMES = "(?:COPILOT|CLAUDE)_PROJECT_DIR"
_HOOK_SECTION = HookSection(
    "hooks",
    events=EVENTS,
    handlers=keys.HOOK_HANDLERS,
    group=keys.HOOK_GROUP,
    groups_are_optional=True,
    command_keys=keys.COMMAND_KEYS,
    folder_key="cwd",
    is_posix=lambda _, key: key not in keys.WINDOWS_KEYS,
    spelling=HookSpelling(
        keys=(
            traits.timeout("timeoutSec"),
            traits.timeout("timeout"),
            traits.limit_unless("cwd", "", ".", "./"),
            traits.limit("env"),
        ),
        fixed={"type": "command"},
        takes_arguments=True,
        triggers={Moment.BEFORE_COMPACTION: ("manual", "auto")},
        exact_names=r"[\w|-]+",
        ignores_matcher=("sessionStart", "userPromptSubmitted", "agentStop"),
        needs_a_regex=["preToolUse"],
        root_pattern=shell_variable(_ROOT_NAMES),
        switches_off=lambda config, _: config.get("disableAllHooks") is True,
    ),
)
HOOKS = ConfigFile(
    syntax=STRICT_JSON,
    sections=[_HOOK_SECTION],
    pitfalls=keys.HOOKS,
    own_keys={"version": 1},
    readings={"hooks.*.*.env": Use.VALUE},
)
SETTINGS = ConfigFile(
    syntax=JSON_WITH_COMMENTS_AND_TRAILING_COMMAS,
    sections=[_HOOK_SECTION],
    sections_are_optional=True,
    access_keys=("disableAllHooks", "enabledPlugins"),
    readings=HOOKS.readings,
)


def _judge_server(entry: Table) -> Verdict:
    kind = entry.get("type")
    if has_text(entry, "command") and kind in (None, *keys.LOCAL_TYPES):
        return Verdict.STDIO
    if has_text(entry, "url") and kind in (None, *HTTP_TYPES):
        return Verdict.STREAMABLE_HTTP
    return Verdict.UNKNOWN_TRANSPORT if has_text(entry, "url") and kind == "sse" else Verdict.INVALID


_ROUTES = (
    Route("command", "stdio", [Wire.STDIO]),
    Route("command", None, [Wire.STDIO]),
    *(Route("url", kind, [Wire.HTTP]) for kind in HTTP_TYPES),
    Route("url", "sse", [Wire.SSE]),
    Route("url", None, [Wire.HTTP, Wire.SSE]),
)
EDITOR_MCP = ConfigFile(
    syntax=JSON_WITH_COMMENTS_AND_TRAILING_COMMAS,
    sections=[
        ServerSection(
            "servers",
            judge=judge_as_an_editor,
            schema=keys.EDITOR_SERVER,
            path_keys=("cwd", "envFile"),
            spelling=ServerSpelling(_ROUTES, [traits.limit("sandboxEnabled")], has_cwd=True),
        )
    ],
    pitfalls=keys.EDITOR_MCP,
    access_keys=["sandbox"],
    readings={
        "sandbox.filesystem.denyRead": Use.RESTRICTION,
        "sandbox.filesystem.denyWrite": Use.RESTRICTION,
    },
    reference="${env:NAME}",
    references=References(
        r"\$\{(?:env:(?P<name>\w+)|(?P<root>workspace(?:Folder|Root))|(?P<home>userHome)"
        r"|(?P<own>(?:input|config|command|workspaceFolder):[^{}]+"
        r"|workspaceFolderBasename|cwd|execPath|pathSeparator|/))\}"
    ),
    expanded=["servers"],
    root_in_servers="${workspaceFolder}",
)

_SERVERS = ServerSection(
    "mcpServers",
    judge=_judge_server,
    schema=keys.SERVER,
    plain_keys=["tools"],
    may_be_bare=lambda site: True,
    spelling=ServerSpelling(
        _ROUTES,
        (
            traits.timeout("timeout", MILLISECONDS),
            traits.switch("disabled", Trait.OFF),
            Key(
                "tools",
                lambda names: {} if names == ["*"] else traits.names("", Trait.ONLY_TOOLS).read(names),
            ),
        ),
        has_cwd=True,
    ),
)
_VARIABLES = References(
    r"\$(?P<name>[A-Za-z_]\w*)|\$\{(?P<name_>\w+)(?::-(?P<default>[^}$]*(?:\$[^}$]*){0,4}))?\}"
    r"|\$\{\{ *(?:secrets|vars?|env)\.(?P<name__>\w+) *\}\}",
    with_default="${NAME:-DEFAULT}",
)
MCP = ConfigFile(
    syntax=STRICT_JSON,
    sections=[_SERVERS],
    pitfalls=keys.MCP,
    reference="${NAME}",
    references=_VARIABLES,
    expanded=[_SERVERS.key],
)

SKILL = EntryFile(
    entry=replace(
        STANDARD_SKILL,
        access_keys=["allowed-tools"],
        spelling=STANDARD_SKILL.spelling._replace(keys=(*STANDARD_SKILL.spelling.keys, USER_ONLY)),
    ),
    pitfalls=keys.SKILL,
)
# Claude Code is laxer, and is the one that these are written for.
SKILL_OF_CLAUDE_CODE = replace(SKILL, pitfalls=Pitfalls(), reads_by_line=True)

RULE = EntryFile(
    entry=Entry(
        InstructionManifest,
        [fields.globs("applyTo", prefers_text=True)],
        spelling=EntrySpelling(
            [traits.plain("description", Trait.DESCRIPTION)],
            fixed={"applyTo": "**"},  # without it, VS Code waits to be asked for the file
            every_file=("**", "**/*", "*"),
        ),
    ),
    pitfalls=keys.RULE,
    reads_by_line=True,
)
PROMPT = EntryFile(
    entry=Entry(
        CommandManifest,
        (DESCRIPTION, fields.text("argument-hint", "argumentHint")),
        access_keys=["tools"],
        spelling=EntrySpelling(
            (
                traits.limit("tools"),
                traits.limit_unless("agent", "agent"),
                traits.limit_unless("mode", "agent"),
            ),
            placeholders=Placeholders(
                r"(?P<own>\$\{(?:input:[^{}\n]{1,200}|select(?:ion|edText)|file\w*|workspaceFolder\w*)\})"
            ),
        ),
    ),
    pitfalls=keys.PROMPT,
    reads_by_line=True,
)
_SERVERS_OF_AN_AGENT = replace(_SERVERS, key="mcp-servers", may_be_bare=lambda site: False)
AGENT = EntryFile(
    entry=Entry(
        AgentManifest,
        (NAME, DESCRIPTION, fields.tools("tools"), MODEL),
        config_keys=[_SERVERS_OF_AN_AGENT.key],
        access_keys=("tools", "agents", _SERVERS_OF_AN_AGENT.key, _HOOK_SECTION.key),
        spelling=EntrySpelling(
            (
                USER_ONLY,
                traits.switch("infer", Trait.USER_ONLY, on=False),
                traits.limit_unless("agents", "*", ["*"]),
                traits.limit(_HOOK_SECTION.key),
                traits.idle("user-invocable", True),
            ),
            required=[Trait.DESCRIPTION],
            implied=[Trait.ASKS_FIRST],
        ),
    ),
    sections=[_HOOK_SECTION, _SERVERS_OF_AN_AGENT],
    pitfalls=keys.AGENT,
    reference=MCP.reference,
    references=_VARIABLES,
    expanded=[_SERVERS_OF_AN_AGENT.key],
)
CHAT_MODE = replace(AGENT, pitfalls=Pitfalls(), reads_by_line=True)
