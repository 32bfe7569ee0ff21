"""Where Claude Code looks for files, and where people wrongly expect it to."""

from harness_lint.formats.entry_file import PLAIN_INSTRUCTIONS
from harness_lint.harnesses.claude_code import formats, plugin_formats, plugins
from harness_lint.harnesses.harness import Lookup, Stray
from harness_lint.harnesses.shared import AGENTS_MD, misnamed_skills, misspelt

SEARCH_PATHS = (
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
)

WRONG_PATHS = (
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
)
