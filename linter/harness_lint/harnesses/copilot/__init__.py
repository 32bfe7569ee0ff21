"""GitHub Copilot: its command line, VS Code and the cloud agent.

The command line is the one that can be run. The rest is from github/docs and microsoft/vscode-docs.
"""

from dataclasses import replace

from harness_lint.harnesses.copilot import keys, tools
from harness_lint.harnesses.harness import Harness, Lookup, Startup, Stray
from harness_lint.harnesses.shared import (
    AGENTS_MD,
    DESCRIPTION,
    MODEL,
    NAME,
    STANDARD_SKILL,
    STANDARD_SKILLS,
    USER_ONLY,
    misnamed_skills,
)
from harness_lint.manifests.types import AgentManifest, CommandManifest, InstructionManifest, SkillManifest
from harness_lint.primitives import fields, traits
from harness_lint.primitives.config_file import ConfigFile
from harness_lint.primitives.entry import Entry
from harness_lint.primitives.entry_file import PLAIN_INSTRUCTIONS, EntryFile
from harness_lint.primitives.hooks import HookSection
from harness_lint.primitives.located import Use
from harness_lint.primitives.location import Location
from harness_lint.primitives.moment import Moment
from harness_lint.primitives.pitfalls import Pitfalls
from harness_lint.primitives.servers import ServerSection, Verdict, has_text
from harness_lint.primitives.spelling import (
    EntrySpelling,
    HookSpelling,
    Placeholders,
    References,
    Route,
    ServerSpelling,
    Wire,
)
from harness_lint.primitives.traits import MILLISECONDS, Key, Trait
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
        root_pattern=rf"\${_ROOT_NAMES}\b|\$\{{{_ROOT_NAMES}(?::-[^{{}}]*)?\}}",
        switches_off=lambda config, _: config.get("disableAllHooks") is True,
    ),
)
_HOOKS = ConfigFile(
    syntax=STRICT_JSON,
    sections=[_HOOK_SECTION],
    pitfalls=keys.HOOKS,
    own_keys={"version": 1},
    readings={"hooks.*.*.env": Use.VALUE},
)
_SETTINGS = ConfigFile(
    syntax=JSON_WITH_COMMENTS_AND_TRAILING_COMMAS,
    sections=[_HOOK_SECTION],
    sections_are_optional=True,
    access_keys=("disableAllHooks", "enabledPlugins"),
    readings=_HOOKS.readings,
)


def _judge_in_the_editor(entry: Table) -> Verdict:
    """It works out a `type` that is absent, or that it does not know."""
    if has_text(entry, "command"):
        return Verdict.STDIO
    if not has_text(entry, "url"):
        return Verdict.INVALID
    return Verdict.STREAMABLE_HTTP if entry.get("type") in keys.HTTP_TYPES else Verdict.UNKNOWN_TRANSPORT


def _judge_server(entry: Table) -> Verdict:
    kind = entry.get("type")
    if has_text(entry, "command") and kind in (None, *keys.LOCAL_TYPES):
        return Verdict.STDIO
    if has_text(entry, "url") and kind in (None, *keys.HTTP_TYPES):
        return Verdict.STREAMABLE_HTTP
    return Verdict.UNKNOWN_TRANSPORT if has_text(entry, "url") and kind == "sse" else Verdict.INVALID


_ROUTES = (
    Route("command", "stdio", [Wire.STDIO]),
    Route("command", None, [Wire.STDIO]),
    *(Route("url", kind, [Wire.HTTP]) for kind in keys.HTTP_TYPES),
    Route("url", "sse", [Wire.SSE]),
    Route("url", None, [Wire.HTTP, Wire.SSE]),
)
_EDITOR_MCP = ConfigFile(
    syntax=JSON_WITH_COMMENTS_AND_TRAILING_COMMAS,
    sections=[
        ServerSection(
            "servers",
            judge=_judge_in_the_editor,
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
    r"\$(?P<name>[A-Za-z_]\w*)|\$\{(?P<name_>\w+)(?::-(?P<default>[^}]*))?\}"
    r"|\$\{\{ *(?:secrets|vars?|env)\.(?P<name__>\w+) *\}\}",
    with_default="${NAME:-DEFAULT}",
)
_MCP = ConfigFile(
    syntax=STRICT_JSON,
    sections=[_SERVERS],
    pitfalls=keys.MCP,
    reference="${NAME}",
    references=_VARIABLES,
    expanded=[_SERVERS.key],
)

_SKILL = EntryFile(
    entry=replace(
        STANDARD_SKILL,
        access_keys=["allowed-tools"],
        spelling=STANDARD_SKILL.spelling._replace(keys=(*STANDARD_SKILL.spelling.keys, USER_ONLY)),
    ),
    pitfalls=keys.SKILL,
)
# Claude Code is laxer, and is the one that these are written for.
_SKILL_OF_CLAUDE_CODE = replace(_SKILL, pitfalls=Pitfalls(), reads_by_line=True)

_RULE = EntryFile(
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
_PROMPT = EntryFile(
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
_AGENT = EntryFile(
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
    reference=_MCP.reference,
    references=_VARIABLES,
    expanded=[_SERVERS_OF_AN_AGENT.key],
)
_CHAT_MODE = replace(_AGENT, pitfalls=Pitfalls(), reads_by_line=True)

_MAIN = ".github/copilot-instructions.md"
_RULES = ".github/instructions/<path>.instructions.md"
_PROMPTS = ".github/prompts/<name>.prompt.md"
_HOOK_FILE = ".github/hooks/hooks.json"

HARNESS = Harness(
    id="copilot",
    title="GitHub Copilot",
    checked_against="1.0.102",
    events=EVENTS,
    tools=tools.IN_MATCHERS,
    tools_in_lists=tools.IN_LISTS,
    permissions=None,
    lookups=(
        Lookup(".github/skills/**/<name>/SKILL.md", _SKILL),
        Lookup(STANDARD_SKILLS.pattern, _SKILL, borrowed=True),
        Lookup(".claude/skills/<name>/SKILL.md", _SKILL_OF_CLAUDE_CODE, borrowed=True),
        Lookup(_PROMPTS, _PROMPT, inherited=False),
        Lookup(".github/agents/**/<name>.agent.md", _AGENT),
        Lookup(".github/agents/**/<name>.md", _AGENT),
        Lookup(".github/chatmodes/<name>.chatmode.md", _CHAT_MODE, inherited=False),
        Lookup(_RULES, _RULE, turn=2),
        Lookup(".github/hooks/**/hooks.json", _HOOKS, inherited=False),
        Lookup(".github/hooks/<name>.json", _HOOKS, inherited=False),
        Lookup(".github/copilot/settings.json", _SETTINGS, inherited=False),
        Lookup(".github/copilot/settings.local.json", _SETTINGS, personal=True, inherited=False),
        Lookup(".vscode/mcp.json", _EDITOR_MCP, inherited=False),
        Lookup(".github/mcp.json", _MCP, inherited=False),
        Lookup(_MAIN, PLAIN_INSTRUCTIONS, root_only=True, turn=-1),
        AGENTS_MD,
    ),
    strays=(
        *(each for each in misnamed_skills(".github/skills") if not each.location.pattern.endswith(">.md")),
        Stray(".github/skills/<name>.md", ".github/skills/<name>/SKILL.md", borrowed=True),
        *(
            Stray(f".github/instructions/<path>{ending}", _RULES)
            for ending in (".instruction.md", "-instructions.md", "_instructions.md", ".md", ".mdc")
        ),
        Stray(".github/prompts/<name>.md", _PROMPTS, borrowed=True),
        *(
            Stray(path, _MAIN)
            for path in (
                ".github/copilot_instructions.md",
                ".github/copilot-instruction.md",
                ".vscode/copilot-instructions.md",
            )
        ),
        Stray("copilot-instructions.md", _MAIN, root_only=True),
        Stray(".github/hooks.json", _HOOK_FILE),
        Stray(".vscode/.mcp.json", ".vscode/mcp.json"),
    ),
    shared_folders=(".github", ".vscode"),
    sometimes_reads=[
        *map(Location, ("CLAUDE.md", "GEMINI.md", ".mcp.json", ".claude/settings.json")),
        *(Location(f".claude/{kind}/<path>.md") for kind in ("rules", "agents", "commands")),
    ],
    startup=Startup(goes_by_path=(), describes_by_first_line=True),
    one_per_name=[SkillManifest],
    first_skill_wins=True,
)
