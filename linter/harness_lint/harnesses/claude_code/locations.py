"""Where Claude Code looks for files, and where people wrongly expect it to."""

from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS
from harness_lint.harnesses.claude_code import formats, plugins
from harness_lint.harnesses.search_path import (
    OWN_IF_IMPORTED_OR_ALONE,
    SHARED,
    SHARED_IF_IMPORTED_OR_ALONE,
    SearchPath,
    WrongPath,
    own_unless_beside,
)
from harness_lint.harnesses.shared import AGENTS_MD, in_wrong_case, misnamed_skills, misplaced_servers

SEARCH_PATHS = (
    SearchPath(".claude/skills/<name>/SKILL.md", formats.SKILL),
    SearchPath(".claude/commands/<path>.md", formats.COMMAND),
    SearchPath(".claude/agents/**/<name>.md", formats.AGENT),
    SearchPath(".claude/rules/<path>.md", formats.RULE, load_order=2),
    SearchPath(formats.SETTINGS_PATH, formats.SETTINGS, inherited=False),
    SearchPath(".claude/settings.local.json", formats.SETTINGS, personal=True, inherited=False),
    SearchPath(
        formats.MCP_PATH, formats.MCP, own_unless_beside("plugin.json"), pinned_as=formats.MCP_IN_FIRST_PINS
    ),
    SearchPath(".claude/CLAUDE.md", MAIN_INSTRUCTIONS, load_order=1),
    SearchPath("CLAUDE.md", MAIN_INSTRUCTIONS, preferred=True),
    SearchPath("CLAUDE.local.md", MAIN_INSTRUCTIONS, personal=True, load_order=3),
    SearchPath(".claude/AGENTS.md", MAIN_INSTRUCTIONS, OWN_IF_IMPORTED_OR_ALONE, load_order=5, known_since=2),
    SearchPath(AGENTS_MD.location.pattern, MAIN_INSTRUCTIONS, SHARED_IF_IMPORTED_OR_ALONE, load_order=4),
    *plugins.FORMAT.locations,
)

WRONG_PATHS = (
    *misnamed_skills(".claude/skills"),
    WrongPath(".claude/skills/*/**/<name>/SKILL.md", ".claude/skills/<name>/SKILL.md"),
    WrongPath(".claude/skill/<name>/SKILL.md", ".claude/skills/<name>/SKILL.md"),
    *(WrongPath(f".claude/{kind}/<path>.md", f".claude/{kind}s/<path>.md") for kind in ("agent", "command")),
    WrongPath(".claude/rules/<path>.mdc", ".claude/rules/<path>.md"),
    *(WrongPath(f".claude/{name}", ".mcp.json") for name in ("mcp.json", ".mcp.json")),
    *misplaced_servers(".claude", formats.MCP_PATH),
    *(
        WrongPath(name, formats.MCP_PATH, SHARED, root_only=True, is_a_guess=True)
        for name in ("mcp.json", ".claude.json")
    ),
    *(
        WrongPath(f".claude/{name}", formats.SETTINGS_PATH)
        for name in ("hooks.json", "hooks/hooks.json", "setting.json", "settings.jsonc")
    ),
    WrongPath(".claude/AGENT.md", ".claude/CLAUDE.md"),
    *in_wrong_case("CLAUDE.md"),
    *plugins.BESIDE_THE_MANIFEST,
)
