"""Gemini CLI. Reference: google-gemini/gemini-cli."""

from collections.abc import Sequence

from harness_lint.harnesses.harness import Harness, Lookup, Moment
from harness_lint.harnesses.shared import DESCRIPTION, MODEL, NAME, STANDARD_SKILL
from harness_lint.manifests.policy import Grant
from harness_lint.manifests.types import AgentManifest, CommandManifest
from harness_lint.primitives import fields
from harness_lint.primitives.config_file import ConfigFile
from harness_lint.primitives.entry import Entry
from harness_lint.primitives.entry_file import PLAIN_INSTRUCTIONS, EntryFile
from harness_lint.primitives.hooks import HookSection
from harness_lint.primitives.located import Use
from harness_lint.primitives.permissions import Gap, PermissionFormat, by_provider
from harness_lint.primitives.servers import ServerSection, Verdict, has_text
from harness_lint.primitives.tools import ANY, BuiltIn, ToolNames
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import Table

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


_SETTINGS = ConfigFile(
    syntax=JSON_WITH_COMMENTS,
    sections=[
        HookSection("hooks", events=EVENTS, settings=["enabled", "disabled", "notifications"]),
        ServerSection(
            "mcpServers", judge=_judge_server, plain_keys=["includeTools", "excludeTools", "description"]
        ),
    ],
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
    instruction_name_keys=["context.fileName"],
)
_SKILL = EntryFile(entry=STANDARD_SKILL, reads_by_line=True)
_COMMAND = EntryFile(
    entry=Entry(CommandManifest, [DESCRIPTION], body_keys=["prompt"]), syntax=TOML, separator=":"
)
_AGENT = EntryFile(
    entry=Entry(
        AgentManifest, (NAME, DESCRIPTION, fields.tools("tools"), MODEL), config_keys=["mcp_servers", "auth"]
    ),
    sections=[ServerSection("mcp_servers", judge=_judge_server)],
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
    events=EVENTS,
    root_in_hooks="$GEMINI_PROJECT_DIR",
    tools=_TOOLS,
    permissions=PermissionFormat(".gemini/policies/hub.ROLE.toml", TOML, _policy_rules, [_ASK]),
    lookups=(
        Lookup(".agents/skills/<name>/SKILL.md", _SKILL, borrowed=True),
        Lookup(".gemini/skills/<name>/SKILL.md", _SKILL),
        Lookup(".gemini/commands/<path>.toml", _COMMAND),
        Lookup(".gemini/agents/<name>.md", _AGENT, unless_name_starts="_"),
        Lookup(".gemini/settings.json", _SETTINGS),
        Lookup("GEMINI.md", PLAIN_INSTRUCTIONS),
    ),
    first_skill_wins=True,
)
