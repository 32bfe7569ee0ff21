"""Gemini CLI. Reference: google-gemini/gemini-cli."""

from collections.abc import Collection, Sequence

from harness_lint.formats.commands import Use
from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import PLAIN_INSTRUCTIONS, EntryFile
from harness_lint.formats.entry_format import Entry
from harness_lint.formats.hooks import HookSection
from harness_lint.formats.servers import ServerSection, Verdict, has_text
from harness_lint.harnesses.gemini import keys
from harness_lint.harnesses.harness import Harness, Lookup, Startup, Stray
from harness_lint.harnesses.shared import (
    DESCRIPTION,
    MODEL,
    NAME,
    NAME_AND_DESCRIPTION,
    STANDARD_SKILL,
    STANDARD_SKILLS,
    lists,
    misnamed_skills,
    misspelt,
    shell_variable,
)
from harness_lint.manifests.policy import Grant
from harness_lint.manifests.types import AgentManifest, CommandManifest, Manifest, SkillManifest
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
from harness_lint.spec.permissions import Gap, PermissionFormat, by_provider
from harness_lint.spec.tools import ANY, BuiltIn, ToolNames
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


def _leaves_out(config: Table, kind: type[Manifest], name: str) -> bool:
    is_off = lookup(config, ("skills", "enabled")) is False or lists(config, "skills.disabled", [name])
    return kind is SkillManifest and is_off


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

_SETTINGS = ConfigFile(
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
_SKILL = EntryFile(entry=STANDARD_SKILL, reads_by_line=True, pitfalls=keys.SKILL)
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
_COMMAND = EntryFile(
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
_AGENT = EntryFile(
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

_TOOLS = ToolNames(
    {
        "run_shell_command": [BuiltIn.SHELL],
        "read_file": [BuiltIn.READ],
        "write_file": [BuiltIn.WRITE],
        "replace": [BuiltIn.EDIT],
        "list_directory": [BuiltIn.LIST],
        "glob": [BuiltIn.GLOB],
        "grep_search": [BuiltIn.GREP],
        "web_fetch": [BuiltIn.FETCH],
        "google_web_search": [BuiltIn.SEARCH],
        "write_todos": [BuiltIn.PLAN],
        "activate_skill": [BuiltIn.SKILL],
        "ask_user": [BuiltIn.ASK],
    },
    of_server="mcp_SERVER_TOOL",
    also_known={"read_many_files": [BuiltIn.READ], "search_file_content": [BuiltIn.GREP]},
    others="""complete_task enter_plan_mode exit_plan_mode get_internal_docs invoke_agent list_mcp_resources
        read_mcp_resource update_topic tracker_* discovered_tool_*""".split(),
)

_ASK = Gap(
    "`ask`",
    lambda grant: grant.disposition == "ask",
    "it is written as `ask_user`, which denies when Gemini CLI is not interactive",
)


def _policy_rules(grants: Sequence[Grant]) -> Table:
    """The highest priority wins, so a server's other tools are denied at a lower one."""
    rules = [(provider, ANY, "deny", 100) for provider in by_provider(grants)]
    rules += [
        (each.provider, each.tool, "ask_user" if _ASK.holds(each) else each.disposition, 200)
        for each in grants
    ]
    tables = [dict(zip(("mcpName", "toolName", "decision", "priority"), rule, strict=True)) for rule in rules]
    return {"rule": tables} if tables else {}


HARNESS = Harness(
    id="gemini",
    title="Gemini CLI",
    checked_against="0.72.0",
    events=EVENTS,
    root_in_hooks="$GEMINI_PROJECT_DIR",
    tools=_TOOLS,
    permissions=PermissionFormat(".gemini/policies/hub.ROLE.toml", TOML, _policy_rules, [_ASK]),
    lookups=(
        Lookup(STANDARD_SKILLS.pattern, _SKILL, borrowed=True, inherited=False),
        Lookup(".gemini/skills/<name>/SKILL.md", _SKILL, preferred=True, inherited=False),
        Lookup(".gemini/commands/<path>.toml", _COMMAND, inherited=False),
        Lookup(".gemini/agents/<name>.md", _AGENT, unless_name_starts="_", inherited=False),
        Lookup(".gemini/settings.json", _SETTINGS, inherited=False),
        Lookup("GEMINI.md", PLAIN_INSTRUCTIONS),
    ),
    strays=(
        *misnamed_skills(".agents/skills"),
        *misnamed_skills(".gemini/skills"),
        Stray(".gemini/skills/*/**/<name>/SKILL.md", ".gemini/skills/<name>/SKILL.md"),
        Stray(".gemini/commands/<path>.md", ".gemini/commands/<path>.toml"),
        Stray(".gemini/agents/*/**/<name>.md", ".gemini/agents/<name>.md"),
        Stray(".gemini/agents/<name>.toml", ".gemini/agents/<name>.md"),
        *(Stray(f".gemini/{name}", ".gemini/settings.json") for name in ("mcp.json", "hooks.json")),
        Stray(".gemini/policies/<name>.toml", "~/.gemini/policies/<name>.toml"),
        *misspelt("GEMINI.md"),
    ),
    startup=Startup(splices_imports=True, leaves_out=_leaves_out),
    import_hops=5,
    one_per_name=[SkillManifest, AgentManifest],
    first_skill_wins=True,
)
