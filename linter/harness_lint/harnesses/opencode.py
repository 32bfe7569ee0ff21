"""OpenCode, in the spellings of versions 1 and 2. Reference: anomalyco/opencode."""

from collections.abc import Iterator, Sequence

from harness_lint.harnesses.harness import Harness, Lookup
from harness_lint.harnesses.shared import AGENTS_MD, DESCRIPTION, MODEL
from harness_lint.manifests.policy import Grant
from harness_lint.manifests.types import AgentManifest, CommandManifest, SkillManifest
from harness_lint.primitives.config_file import ConfigFile
from harness_lint.primitives.entry import Entry
from harness_lint.primitives.entry_file import PLAIN_INSTRUCTIONS, EntryFile
from harness_lint.primitives.located import Reading, Use
from harness_lint.primitives.location import Location
from harness_lint.primitives.named_section import EntrySection
from harness_lint.primitives.permissions import PermissionFormat, by_provider
from harness_lint.primitives.servers import ServerSection, Verdict, has_text
from harness_lint.primitives.tools import ANY, BuiltIn, ServerTool, ToolNames
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS_AND_TRAILING_COMMAS, STRICT_JSON
from harness_lint.syntax.values import Table, Value


def _judge_server(entry: Table) -> Verdict:
    kind, command = entry.get("type"), entry.get("command")
    if kind == "local":
        starts = isinstance(command, list) and command and isinstance(command[0], str)
        return Verdict.STDIO if starts else Verdict.INVALID
    if kind == "remote":
        return Verdict.STREAMABLE_HTTP if has_text(entry, "url") else Verdict.INVALID
    return Verdict.UNKNOWN_SHAPE if kind is None else Verdict.UNKNOWN_TRANSPORT


def _is_server(value: Value) -> bool:
    return isinstance(value, dict) and any(
        isinstance(value.get(key), str | bool) for key in ("type", "enabled")
    )


def _is_version_1_entry(mcp: Table, key: str) -> bool:
    """Version 2 has two keys of its own here, but a version 1 server may go by either name."""
    return key not in ("servers", "timeout") or _is_server(mcp[key])


def _permission(value: object) -> Iterator[tuple[str, Use]]:
    """An effect under its pattern (version 1), or a whole rule (version 2)."""
    if (value.get("effect") if isinstance(value, dict) else value) in ("deny", "ask"):
        yield "", Use.RESTRICTION


def _permissions(prefix: str = "") -> dict[str, Reading]:
    return {f"{prefix}permission.*.*": _permission, f"{prefix}permissions.*": _permission}


_COMMAND = Entry(CommandManifest, [DESCRIPTION], body_keys=["template"])
# `tools` stays unmapped: it is a map of switches over the defaults, not a list of the agent's tools.
_AGENT = Entry(AgentManifest, [DESCRIPTION, MODEL], body_keys=["prompt", "system"])

_CONFIG = ConfigFile(
    syntax=JSON_WITH_COMMENTS_AND_TRAILING_COMMAS,
    sections=[
        ServerSection(
            "mcp", judge=_judge_server, environment_key="environment", is_entry=_is_version_1_entry
        ),
        ServerSection(
            "mcp.servers",
            judge=_judge_server,
            environment_key="environment",
            is_entry=lambda servers, _: not _is_server(servers),
        ),
        *(EntrySection(key, entry=_COMMAND, needs_body=True) for key in ("command", "commands")),
        *(EntrySection(key, entry=_AGENT) for key in ("agent", "agents")),
    ],
    readings={
        **_permissions(),
        **_permissions("agent.*."),
        **_permissions("agents.*."),
        "instructions": Use.PATH,
        "plugin": Use.VALUE,
        "plugins": Use.VALUE,
        "formatter.*.command": Use.ARGV,
        "formatter.*.environment": Use.VALUE,
        "lsp.*.command": Use.ARGV,
        "lsp.*.env": Use.VALUE,
    },
    reference="{env:NAME}",
    instruction_keys=["instructions"],
)
_SKILL_FILE = EntryFile(entry=Entry(SkillManifest, [DESCRIPTION]))
_COMMAND_FILE = EntryFile(entry=_COMMAND)
_AGENT_FILE = EntryFile(entry=_AGENT, readings=_permissions())

# The names that permissions go by, in which `edit` covers every change to a file.
_TOOLS = ToolNames(
    {
        "bash": [BuiltIn.SHELL],
        "read": [BuiltIn.READ],
        "edit": [BuiltIn.WRITE, BuiltIn.EDIT],
        "list": [BuiltIn.LIST],
        "glob": [BuiltIn.GLOB],
        "grep": [BuiltIn.GREP],
        "webfetch": [BuiltIn.FETCH],
        "websearch": [BuiltIn.SEARCH],
        "todowrite": [BuiltIn.PLAN],
        "task": [BuiltIn.DELEGATE],
        "skill": [BuiltIn.SKILL],
        "question": [BuiltIn.ASK],
    },
    of_server="SERVER_TOOL",
    also_known={
        "shell": [BuiltIn.SHELL],
        "subagent": [BuiltIn.DELEGATE],
        "write": [BuiltIn.WRITE, BuiltIn.EDIT],
        "patch": [BuiltIn.WRITE, BuiltIn.EDIT],
    },
)


def _permission_rules(grants: Sequence[Grant]) -> Table:
    """In the spelling of version 2. The last match wins, so the strictest of the named tools come last."""
    rules = [(ServerTool(provider, ANY), "deny") for provider in by_provider(grants)]
    for effect in ("allow", "ask", "deny"):
        rules += [
            (ServerTool(each.provider, each.tool), effect) for each in grants if each.disposition == effect
        ]
    return {
        "permissions": [
            {"action": _TOOLS.name_of(tool), "resource": ANY, "effect": effect} for tool, effect in rules
        ]
    }


HARNESS = Harness(
    id="opencode",
    title="OpenCode",
    events={},
    tools=_TOOLS,
    permissions=PermissionFormat("opencode.permissions.ROLE.json", STRICT_JSON, _permission_rules),
    lookups=(
        *(
            Lookup(f"{folder}/{skill}", _SKILL_FILE, borrowed=not folder.startswith(".opencode"))
            for folder in (".opencode/skills", ".opencode/skill", ".claude/skills", ".agents/skills")
            for skill in ("**/<name>/SKILL.md", "<name>.md")
        ),
        *(Lookup(f".opencode/{folder}/<path>.md", _COMMAND_FILE) for folder in ("commands", "command")),
        *(
            Lookup(f".opencode/{name}/<path>.md", _AGENT_FILE)
            for name in ("agents", "agent", "modes", "mode")
        ),
        *(
            Lookup(f"{folder}opencode.{extension}", _CONFIG, root_only=True)
            for folder in (".opencode/", "")
            for extension in ("json", "jsonc")
        ),
        AGENTS_MD,
        Lookup("CLAUDE.md", PLAIN_INSTRUCTIONS, borrowed=True, unless_beside="AGENTS.md"),
    ),
    hook_code=[
        Location(f".opencode/{folder}/*.{extension}")
        for folder in ("plugins", "plugin")
        for extension in ("js", "ts")
    ],
)
