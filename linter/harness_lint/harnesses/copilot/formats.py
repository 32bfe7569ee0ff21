"""How GitHub Copilot reads each kind of file."""

from collections.abc import Collection
from dataclasses import replace

from harness_lint.formats.commands import Use
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import EntryFile
from harness_lint.formats.entry_format import EntryFormat
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.servers import ServerSection, ServerType, has_text
from harness_lint.harnesses import answers
from harness_lint.harnesses.copilot import access, keys
from harness_lint.harnesses.shared import (
    DESCRIPTION,
    HTTP_TYPES,
    MODEL,
    NAME,
    STANDARD_SKILL,
    USER_ONLY,
    classify_as_vs_code,
    shell_variable,
)
from harness_lint.manifests.types import AgentManifest, CommandManifest, InstructionManifest
from harness_lint.spec import fields, traits
from harness_lint.spec.dialects import (
    EntryDialect,
    HookDialect,
    IgnoredAnswer,
    Placeholders,
    ServerDialect,
    Transport,
    TransportKey,
    VariableSyntax,
)
from harness_lint.spec.events import EventKind
from harness_lint.spec.quirks import Quirks
from harness_lint.spec.traits import MILLISECONDS, Trait, TraitKey
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS_AND_TRAILING_COMMAS, STRICT_JSON
from harness_lint.syntax.values import Table

_OWN_EVENTS = {
    "sessionStart": EventKind.SESSION_STARTS,
    "sessionEnd": EventKind.SESSION_ENDS,
    "userPromptSubmitted": EventKind.PROMPT_SENT,
    "preToolUse": EventKind.BEFORE_TOOL,
    "postToolUse": EventKind.AFTER_TOOL,
    "postToolUseFailure": EventKind.TOOL_FAILED,
    "permissionRequest": EventKind.PERMISSION_ASKED,
    "agentStop": EventKind.TURN_ENDS,
    "subagentStart": EventKind.SUBAGENT_STARTS,
    "subagentStop": EventKind.SUBAGENT_STOPS,
    "preCompact": EventKind.BEFORE_COMPACTION,
    "notification": EventKind.NOTIFICATION,
    "userPromptTransformed": None,
    "preMcpToolCall": None,
    "errorOccurred": None,
}
# Under one of these events, a hook gets its input in Claude Code's format.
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


def _in_both_spellings(events: Collection[str]) -> list[str]:
    return [*events, *(name for name, own in _SECOND_NAMES.items() if own in events)]


_TAKE_A_MATCHER = (
    "preToolUse postToolUse preMcpToolCall permissionRequest notification preCompact subagentStart".split()
)
ROOT_NAMES = "(?:COPILOT|CLAUDE)_PROJECT_DIR"
_DECISION = IgnoredAnswer(
    answers.given("decision", answers.word("block|deny")),
    f"permissionDecision|{answers.EXITS_WITH_2}",
    'it does not read "decision" before a tool',
    'write {"permissionDecision": "deny"}, or exit with 2',
    only_in_guards=True,
    only_at=_in_both_spellings(["preToolUse"]),
)
HOOK_SECTION = HookSection(
    "hooks",
    events=EVENTS,
    handlers=keys.HOOK_HANDLERS,
    group=keys.HOOK_GROUP,
    groups_are_optional=True,
    command_keys=keys.COMMAND_KEYS,
    folder_key="cwd",
    events_by_type={"prompt": _in_both_spellings(["sessionStart"])},
    needs_https=_in_both_spellings(["preToolUse", "preMcpToolCall", "permissionRequest"]),
    is_posix=lambda _, key: key not in keys.WINDOWS_KEYS,
    dialect=HookDialect(
        keys=(
            traits.timeout("timeoutSec"),
            traits.timeout("timeout"),
            traits.restriction_unless("cwd", "", ".", "./"),
            traits.restriction("env"),
        ),
        fixed={"type": "command"},
        takes_arguments=True,
        triggers={EventKind.BEFORE_COMPACTION: ("manual", "auto")},
        exact_names=r"[\w|-]+",
        ignores_matcher=("sessionStart", "userPromptSubmitted", "agentStop"),
        more_guard_events=["preMcpToolCall"],
        needs_a_regex=_TAKE_A_MATCHER,
        refuses_empty_matcher=_in_both_spellings(_TAKE_A_MATCHER),
        replacing_tools={"apply_patch": ("edit", "create")},  # GPT models
        takes_other_names=_SECOND_NAMES,
        root_pattern=shell_variable(ROOT_NAMES),
        ignored_answers=[_DECISION],
        switches_off=lambda config, _: config.get("disableAllHooks") is True,
    ),
)
HOOKS = ConfigFile(
    syntax=STRICT_JSON,
    sections=[HOOK_SECTION],
    quirks=keys.HOOKS,
    settings=access.HOOKS,
    own_keys={"version": 1},
    uses={"hooks.*.*.env": Use.VALUE},
)
SETTINGS_PATH = ".github/copilot/settings.json"
SETTINGS = ConfigFile(
    syntax=STRICT_JSON,
    sections=[replace(HOOK_SECTION, costly_events=EVENTS)],
    sections_are_optional=True,
    quirks=keys.SETTINGS,
    settings=access.SETTINGS,
    access_keys=("disableAllHooks", "enabledPlugins"),
    uses=HOOKS.uses,
)
SETTINGS_IN_FIRST_PINS = replace(SETTINGS, syntax=JSON_WITH_COMMENTS_AND_TRAILING_COMMAS)
SETTINGS_OF_CLAUDE_CODE = replace(
    SETTINGS,
    # `args` goes with `exec`, and is ignored beside Claude Code's `command`.
    sections=[
        replace(
            HOOK_SECTION, costly_events=EVENTS, dialect=HOOK_SECTION.dialect._replace(takes_arguments=False)
        )
    ],
    quirks=keys.SETTINGS_OF_CLAUDE_CODE,
)


def _classify_server(entry: Table) -> ServerType:
    kind = entry.get("type")
    if has_text(entry, "command") and kind in (None, *keys.LOCAL_TYPES):
        return ServerType.STDIO
    if has_text(entry, "url") and kind in (None, *HTTP_TYPES):
        return ServerType.STREAMABLE_HTTP
    return ServerType.UNKNOWN_TRANSPORT if has_text(entry, "url") and kind == "sse" else ServerType.INVALID


_TRANSPORT_KEYS = (
    TransportKey("command", "stdio", [Transport.STDIO]),
    TransportKey("command", None, [Transport.STDIO]),
    *(TransportKey("url", kind, [Transport.HTTP]) for kind in HTTP_TYPES),
    TransportKey("url", "sse", [Transport.SSE]),
    TransportKey("url", None, [Transport.HTTP, Transport.SSE]),
)
EDITOR_MCP = ConfigFile(
    syntax=JSON_WITH_COMMENTS_AND_TRAILING_COMMAS,
    sections=[
        ServerSection(
            "servers",
            classify=classify_as_vs_code,
            schema=keys.EDITOR_SERVER,
            path_keys=("cwd", "envFile"),
            dialect=ServerDialect(_TRANSPORT_KEYS, [traits.restriction("sandboxEnabled")], has_cwd=True),
        )
    ],
    quirks=keys.EDITOR_MCP,
    settings=access.EDITOR_MCP,
    access_keys=["sandbox"],
    uses={
        "sandbox.filesystem.denyRead": Use.RESTRICTION,
        "sandbox.filesystem.denyWrite": Use.RESTRICTION,
    },
    reference="${env:NAME}",
    references=VariableSyntax(
        r"\$\{(?:env:(?P<name>\w+)|(?P<root>workspace(?:Folder|Root))|(?P<home>userHome)"
        r"|(?P<own>(?:input|config|command|workspaceFolder):[^{}]+"
        r"|workspaceFolderBasename|cwd|execPath|pathSeparator|/))\}"
    ),
    expanded=["servers"],
    root_in_servers="${workspaceFolder}",
)

SERVERS = ServerSection(
    "mcpServers",
    classify=_classify_server,
    schema=keys.SERVER,
    plain_keys=["tools"],
    may_be_bare=lambda found_file: True,
    dialect=ServerDialect(
        _TRANSPORT_KEYS,
        (
            traits.timeout("timeout", MILLISECONDS),
            traits.switch("disabled", Trait.OFF),
            TraitKey(
                "tools",
                lambda names: {} if names == ["*"] else traits.names("", Trait.ONLY_TOOLS).read(names),
            ),
        ),
        has_cwd=True,
        settings=access.SERVER,
    ),
)
_VARIABLES = VariableSyntax(
    r"\$(?P<name>[A-Za-z_]\w*)|\$\{(?P<name_>\w+)(?::-(?P<default>[^}$]*(?:\$[^}$]*){0,4}))?\}"
    r"|\$\{\{ *(?:secrets|vars?|env)\.(?P<name__>\w+) *\}\}",
    with_default="${NAME:-DEFAULT}",
)
MCP = ConfigFile(
    syntax=STRICT_JSON,
    sections=[SERVERS],
    quirks=keys.MCP,
    reference="${NAME}",
    references=_VARIABLES,
    expanded=[SERVERS.key],
)

SKILL = EntryFile(
    entry=replace(
        STANDARD_SKILL,
        access_keys=["allowed-tools"],
        settings=access.SKILL,
        dialect=STANDARD_SKILL.dialect._replace(keys=(*STANDARD_SKILL.dialect.keys, USER_ONLY)),
    ),
    quirks=keys.SKILL,
)
SKILL_OF_CLAUDE_CODE = replace(SKILL, quirks=keys.SKILL_OF_CLAUDE_CODE)
SKILL_OF_CLAUDE_CODE_IN_FIRST_PINS = replace(SKILL, quirks=Quirks(), reads_by_line=True)
COMMAND_OF_CLAUDE_CODE = EntryFile(
    entry=EntryFormat(
        CommandManifest,
        (DESCRIPTION, fields.text("argument-hint", "argumentHint")),
        access_keys=SKILL.entry.access_keys,
        settings=access.SKILL,
    ),
    quirks=keys.COMMAND_OF_CLAUDE_CODE,
)

RULE = EntryFile(
    entry=EntryFormat(
        InstructionManifest,
        [fields.globs("applyTo", prefers_text=True)],
        dialect=EntryDialect(
            [traits.plain("description", Trait.DESCRIPTION)],
            fixed={"applyTo": "**"},
            needs_globs_in="VS Code",
            every_file=("**", "**/*", "*"),
        ),
    ),
    quirks=keys.RULE,
    reads_by_line=True,
)
RULE_OF_CLAUDE_CODE = EntryFile(
    entry=EntryFormat(
        InstructionManifest,
        [fields.globs("paths")],
        dialect=EntryDialect(every_file=RULE.entry.dialect.every_file),
    ),
    reads_by_line=True,
)
PROMPT = EntryFile(
    entry=EntryFormat(
        CommandManifest,
        (DESCRIPTION, fields.text("argument-hint", "argumentHint")),
        access_keys=["tools"],
        settings=access.PROMPT,
        dialect=EntryDialect(
            (
                traits.restriction("tools"),
                traits.restriction_unless("agent", "agent"),
                traits.restriction_unless("mode", "agent"),
            ),
            placeholders=Placeholders(
                r"(?P<own>\$\{(?:input:[^{}\n]{1,200}|select(?:ion|edText)|file\w*|workspaceFolder\w*)\})"
            ),
        ),
    ),
    quirks=keys.PROMPT,
    reads_by_line=True,
)
_SERVERS_OF_AN_AGENT = replace(SERVERS, key="mcp-servers", may_be_bare=lambda found_file: False)
AGENT = EntryFile(
    entry=EntryFormat(
        AgentManifest,
        (NAME, DESCRIPTION, fields.tools("tools"), MODEL),
        config_keys=[_SERVERS_OF_AN_AGENT.key],
        access_keys=("tools", "agents", _SERVERS_OF_AN_AGENT.key, HOOK_SECTION.key),
        settings=access.AGENT,
        dialect=EntryDialect(
            (
                USER_ONLY,
                traits.switch("infer", Trait.USER_ONLY, on=False),
                traits.restriction_unless("agents", "*", ["*"]),
                traits.restriction(HOOK_SECTION.key),
                traits.default_value("user-invocable", True),
            ),
            required=[Trait.DESCRIPTION],
            implied=[Trait.ASKS_FIRST],
        ),
    ),
    sections=[HOOK_SECTION, _SERVERS_OF_AN_AGENT],
    quirks=keys.AGENT,
    tool_keys=["tools"],
    reference=MCP.reference,
    references=_VARIABLES,
    expanded=[_SERVERS_OF_AN_AGENT.key],
)
AGENT_OF_CLAUDE_CODE = replace(AGENT, sections=(), quirks=keys.AGENT_OF_CLAUDE_CODE)
CHAT_MODE = replace(AGENT, quirks=Quirks(), reads_by_line=True)
