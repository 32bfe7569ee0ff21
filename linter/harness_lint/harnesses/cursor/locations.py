"""Where Cursor looks for files, and where people wrongly expect it to."""

from harness_lint.formats.entry_file import PLAIN_INSTRUCTIONS
from harness_lint.harnesses.cursor.formats import AGENT, COMMAND, HOOKS, MCP, PERMISSIONS, RULE, SKILL
from harness_lint.harnesses.harness import Lookup, Stray
from harness_lint.harnesses.shared import AGENTS_MD, misnamed_skills

SEARCH_PATHS = (
    *(
        Lookup(f"{folder}/skills/**/<name>/SKILL.md", SKILL, borrowed=folder != ".cursor")
        for folder in (".cursor", ".agents", ".claude", ".codex")
    ),
    Lookup(".cursor/rules/<path>.mdc", RULE),
    Lookup(".cursor/commands/<path>.md", COMMAND),
    Lookup(".cursor/agents/**/<name>.md", AGENT),
    Lookup(".cursor/hooks.json", HOOKS),
    Lookup(".cursor/mcp.json", MCP),
    Lookup(".cursor/permissions.json", PERMISSIONS),
    AGENTS_MD,
    Lookup(".cursorrules", PLAIN_INSTRUCTIONS),
)

WRONG_PATHS = (
    *misnamed_skills(".cursor/skills"),
    *(Stray(f".cursor/rules/<path>.{extension}", ".cursor/rules/<path>.mdc") for extension in ("md", "txt")),
    Stray(".cursor/commands/<path>.mdc", ".cursor/commands/<path>.md"),
    Stray(".cursor/.mcp.json", ".cursor/mcp.json"),
    Stray(".cursor/hooks/hooks.json", ".cursor/hooks.json"),
)
