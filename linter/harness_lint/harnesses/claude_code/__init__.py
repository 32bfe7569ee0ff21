"""Claude Code. Reference: code.claude.com/docs."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from harness_lint.formats.entry_file import PLAIN_INSTRUCTIONS
from harness_lint.harnesses.claude_code import formats, plugin_formats, plugins
from harness_lint.harnesses.harness import Harness, Lookup, Startup, Stray
from harness_lint.harnesses.shared import (
    AGENTS_MD,
    misnamed_skills,
    misspelt,
)
from harness_lint.manifests.policy import Grant
from harness_lint.manifests.types import (
    AgentManifest,
    CommandManifest,
    InstructionManifest,
    Manifest,
    ProviderManifest,
    SkillManifest,
)
from harness_lint.spec.permissions import PermissionFormat
from harness_lint.spec.tools import BuiltIn, ServerTool, ToolNames
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.values import Table, strings_at


def _leaves_out(config: Table, kind: type[Manifest], name: str) -> bool:
    """The patterns are compared with absolute paths, so only one that starts anywhere can be judged."""
    patterns = strings_at(config, "claudeMdExcludes") if kind is InstructionManifest else ()
    return any(each.startswith("**/") and fnmatchcase("/" + name, each) for each in patterns)


_TOOLS = ToolNames(
    {
        "Bash": [BuiltIn.SHELL],
        "Read": [BuiltIn.READ],
        "Write": [BuiltIn.WRITE],
        "Edit": [BuiltIn.EDIT],
        "Glob": [BuiltIn.GLOB],
        "Grep": [BuiltIn.GREP],
        "WebFetch": [BuiltIn.FETCH],
        "WebSearch": [BuiltIn.SEARCH],
        "TodoWrite": [BuiltIn.PLAN],
        "Agent": [BuiltIn.DELEGATE],
        "Skill": [BuiltIn.SKILL],
        "AskUserQuestion": [BuiltIn.ASK],
    },
    of_server="mcp__SERVER__TOOL",
    also_known={"MultiEdit": [BuiltIn.EDIT], "LS": [BuiltIn.LIST], "Task": [BuiltIn.DELEGATE]},
    others="""Artifact BashOutput CronCreate CronDelete CronList EnterPlanMode EnterWorktree ExitPlanMode
        ExitWorktree KillBash KillShell ListAgents ListMcpResourcesTool LSP Monitor NotebookEdit NotebookRead
        PowerShell PushNotification ReadMcpResourceTool RemoteTrigger ScheduleWakeup SendMessage SlashCommand
        TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoRead ToolSearch Workflow""".split(),
)


def _permission_rules(grants: Sequence[Grant]) -> Table:
    rules: dict[str, list[str]] = {"allow": [], "ask": [], "deny": []}
    for grant in grants:
        rules[grant.disposition].append(_TOOLS.name_of(ServerTool(grant.provider, grant.tool)))
    return {"permissions": rules}


HARNESS = Harness(
    id="claude-code",
    title="Claude Code",
    checked_against="2.1.358",
    events=formats.EVENTS,
    root_in_hooks='"$CLAUDE_PROJECT_DIR"',
    tools=_TOOLS,
    permissions=PermissionFormat(".claude/settings.ROLE.json", STRICT_JSON, _permission_rules),
    lookups=(
        Lookup(".claude/skills/<name>/SKILL.md", formats.SKILL),
        Lookup(".claude/commands/<path>.md", formats.COMMAND),
        Lookup(".claude/agents/**/<name>.md", formats.AGENT),
        Lookup(".claude/rules/<path>.md", formats.RULE, turn=2),
        Lookup(".claude/settings.json", formats.SETTINGS, inherited=False),
        Lookup(".claude/settings.local.json", formats.SETTINGS, personal=True, inherited=False),
        Lookup(formats.MCP_PATH, formats.MCP, foreign_beside="plugin.json"),
        Lookup(".claude/CLAUDE.md", PLAIN_INSTRUCTIONS, turn=1),
        Lookup("CLAUDE.md", PLAIN_INSTRUCTIONS, preferred=True),
        Lookup("CLAUDE.local.md", PLAIN_INSTRUCTIONS, personal=True, turn=3),
        Lookup(AGENTS_MD.location.pattern, PLAIN_INSTRUCTIONS, borrowed=True, needs_import=True, turn=4),
        plugin_formats.MANIFEST,
        plugin_formats.MARKETPLACE,
    ),
    strays=(
        *misnamed_skills(".claude/skills"),
        Stray(".claude/skills/*/**/<name>/SKILL.md", ".claude/skills/<name>/SKILL.md"),
        Stray(".claude/skill/<name>/SKILL.md", ".claude/skills/<name>/SKILL.md"),
        *(Stray(f".claude/{kind}/<path>.md", f".claude/{kind}s/<path>.md") for kind in ("agent", "command")),
        Stray(".claude/rules/<path>.mdc", ".claude/rules/<path>.md"),
        *(Stray(f".claude/{name}", ".mcp.json") for name in ("mcp.json", ".mcp.json")),
        *(
            Stray(f".claude/{name}", ".claude/settings.json")
            for name in ("hooks.json", "hooks/hooks.json", "setting.json", "settings.jsonc")
        ),
        *misspelt("CLAUDE.md"),
        *plugins.BESIDE_THE_MANIFEST,
    ),
    plugins=plugins.FORMAT,
    startup=Startup(
        drops_comments=True,
        goes_by_path=(SkillManifest, CommandManifest),
        describes_by_first_line=True,
        nearest_wins=(SkillManifest, CommandManifest, AgentManifest, ProviderManifest),
        skills_beat_commands=True,
        leaves_out=_leaves_out,
    ),
    import_hops=4,
    largest_instruction=4 << 20,
    one_per_name=[AgentManifest],
)
