"""Where OpenCode looks for files, and where people wrongly expect it to."""

from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS
from harness_lint.harnesses.opencode.formats import AGENT_FILE, COMMAND_FILE, CONFIG, SKILL_FILES
from harness_lint.harnesses.search_path import (
    OWN,
    SHARED,
    SearchPath,
    WrongPath,
    shared_unless_beside,
)
from harness_lint.harnesses.shared import AGENTS_MD, misnamed_skills
from harness_lint.spec.path_pattern import PathPattern

SEARCH_PATHS = (
    *(
        SearchPath(f"{folder}/{skill}", file_format, OWN if folder.startswith(".opencode") else SHARED)
        for folder in (".opencode/skills", ".opencode/skill", ".claude/skills", ".agents/skills")
        for skill, file_format in SKILL_FILES.items()
    ),
    *(SearchPath(f".opencode/{folder}/<path>.md", COMMAND_FILE) for folder in ("commands", "command")),
    *(SearchPath(f".opencode/{name}/<path>.md", AGENT_FILE) for name in ("agents", "agent", "modes", "mode")),
    *(
        SearchPath(f"{folder}opencode.{extension}", CONFIG, root_only=True, preferred=not folder)
        for folder in (".opencode/", "")
        for extension in ("json", "jsonc")
    ),
    AGENTS_MD,
    SearchPath("CLAUDE.md", MAIN_INSTRUCTIONS, shared_unless_beside("AGENTS.md")),
    SearchPath(
        "CONTEXT.md",
        MAIN_INSTRUCTIONS,
        shared_unless_beside("AGENTS.md", "CLAUDE.md"),
        has_other_uses=True,
        known_since=2,
    ),
)

WRONG_PATHS = (
    *misnamed_skills(".opencode/skills"),
    *misnamed_skills(".opencode/skill"),
    *(WrongPath(f".opencode/{name}", "opencode.json") for name in ("config.json", "mcp.json")),
)


def plugins_in(folder: str) -> list[PathPattern]:
    return [
        PathPattern(f"{folder}{name}/*.{ending}") for name in ("plugins", "plugin") for ending in ("js", "ts")
    ]
