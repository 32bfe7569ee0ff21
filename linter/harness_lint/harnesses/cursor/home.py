"""What Cursor keeps in the home folder. The user's rules are not files."""

from harness_lint.harnesses.cursor import formats
from harness_lint.harnesses.home_folder import HomeFolder, Move
from harness_lint.harnesses.search_path import BORROWED, BORROWED_IN_PART, OWN, SHARED, at_home

_CLI_CONFIG = ".cursor/cli-config.json"

HOME = HomeFolder(
    search_paths=(
        *(
            at_home(
                f"{folder}/skills/**/<name>/SKILL.md", formats.SKILL, OWN if folder == ".cursor" else SHARED
            )
            for folder in (".cursor", ".agents", ".claude", ".codex")
        ),
        *(
            at_home(f"{folder}/agents/**/<name>.md", formats.AGENT, OWN if folder == ".cursor" else BORROWED)
            for folder in (".cursor", ".claude", ".codex")
        ),
        at_home(".cursor/commands/<path>.md", formats.COMMAND),
        at_home(formats.HOOKS_PATH, formats.HOOKS),
        at_home(".claude/settings.json", formats.SETTINGS_OF_CLAUDE_CODE, BORROWED_IN_PART),
        at_home(".cursor/mcp.json", formats.MCP),
        at_home(".cursor/permissions.json", formats.PERMISSIONS),
        at_home(_CLI_CONFIG, formats.CLI_CONFIG),
    ),
    moves=[Move(_CLI_CONFIG, "CURSOR_CONFIG_DIR", "cli-config.json")],
    private=(".cursor/chats/", ".cursor/projects/", ".cursor/auth.json", ".config/cursor/auth.json"),
    mixed_files={_CLI_CONFIG: lambda project: {"permissions": ["permissions"]}},
    hooks_start_in=".cursor/",
)
