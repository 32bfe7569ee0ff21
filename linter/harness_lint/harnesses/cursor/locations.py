"""Where Cursor looks for files, and where people wrongly expect it to."""

from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS
from harness_lint.harnesses.cursor import plugins
from harness_lint.harnesses.cursor.formats import (
    AGENT,
    CLI_CONFIG,
    CLI_CONFIG_PATH,
    COMMAND,
    HOOKS,
    HOOKS_PATH,
    MCP,
    PERMISSIONS,
    RULE,
    SETTINGS_OF_CLAUDE_CODE,
    SKILL,
)
from harness_lint.harnesses.search_path import (
    BORROWED,
    BORROWED_IN_PART,
    OWN,
    SHARED,
    SearchPath,
    WrongPath,
)
from harness_lint.harnesses.shared import AGENTS_MD, misnamed_skills, misplaced_servers

SEARCH_PATHS = (
    *(
        SearchPath(f"{folder}/skills/**/<name>/SKILL.md", SKILL, OWN if folder == ".cursor" else SHARED)
        for folder in (".cursor", ".agents", ".claude", ".codex")
    ),
    SearchPath(".cursor/rules/<path>.mdc", RULE),
    SearchPath(".cursor/commands/<path>.md", COMMAND),
    SearchPath(".cursor/agents/**/<name>.md", AGENT),
    SearchPath(".claude/agents/**/<name>.md", AGENT, BORROWED, known_since=2),
    SearchPath(".codex/agents/**/<name>.md", AGENT, BORROWED, known_since=2),
    SearchPath(HOOKS_PATH, HOOKS),
    SearchPath(".claude/settings.json", SETTINGS_OF_CLAUDE_CODE, BORROWED_IN_PART, known_since=2),
    SearchPath(
        ".claude/settings.local.json",
        SETTINGS_OF_CLAUDE_CODE,
        BORROWED_IN_PART,
        personal=True,
        known_since=2,
    ),
    SearchPath(".cursor/mcp.json", MCP),
    SearchPath(".cursor/permissions.json", PERMISSIONS),
    SearchPath(CLI_CONFIG_PATH, CLI_CONFIG, known_since=2),
    AGENTS_MD,
    SearchPath("CLAUDE.md", MAIN_INSTRUCTIONS, BORROWED, known_since=2),
    SearchPath(".cursorrules", MAIN_INSTRUCTIONS),
    *plugins.FORMAT.locations,
)

WRONG_PATHS = (
    *misnamed_skills(".cursor/skills"),
    *(
        WrongPath(f".cursor/rules/<path>.{extension}", ".cursor/rules/<path>.mdc")
        for extension in ("md", "txt")
    ),
    WrongPath(".cursor/commands/<path>.mdc", ".cursor/commands/<path>.md"),
    WrongPath(".cursor/.mcp.json", ".cursor/mcp.json"),
    *misplaced_servers(".cursor", ".cursor/mcp.json"),
    WrongPath("mcp.json", ".cursor/mcp.json", SHARED, root_only=True, is_a_guess=True),
    *(WrongPath(f".cursorrules/<path>.{each}", ".cursor/rules/<path>.mdc") for each in ("md", "mdc")),
    WrongPath(".cursor/hooks/hooks.json", HOOKS_PATH),
    *plugins.FORMAT.beside_the_manifest,
)
