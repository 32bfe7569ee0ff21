"""Where OpenCode looks for files, and where people wrongly expect it to."""

from harness_lint.formats.entry_file import PLAIN_INSTRUCTIONS
from harness_lint.harnesses.harness import Lookup, Stray
from harness_lint.harnesses.opencode.formats import AGENT_FILE, COMMAND_FILE, CONFIG, SKILL_FILES
from harness_lint.harnesses.shared import AGENTS_MD, misnamed_skills

SEARCH_PATHS = (
    *(
        Lookup(f"{folder}/{skill}", place, borrowed=not folder.startswith(".opencode"))
        for folder in (".opencode/skills", ".opencode/skill", ".claude/skills", ".agents/skills")
        for skill, place in SKILL_FILES.items()
    ),
    *(Lookup(f".opencode/{folder}/<path>.md", COMMAND_FILE) for folder in ("commands", "command")),
    *(Lookup(f".opencode/{name}/<path>.md", AGENT_FILE) for name in ("agents", "agent", "modes", "mode")),
    *(
        Lookup(f"{folder}opencode.{extension}", CONFIG, root_only=True, preferred=not folder)
        for folder in (".opencode/", "")
        for extension in ("json", "jsonc")
    ),
    AGENTS_MD,
    Lookup("CLAUDE.md", PLAIN_INSTRUCTIONS, borrowed=True, unless_beside="AGENTS.md"),
)

WRONG_PATHS = (
    *misnamed_skills(".opencode/skills"),
    *misnamed_skills(".opencode/skill"),
    *(Stray(f".opencode/{name}", "opencode.json") for name in ("config.json", "mcp.json")),
)
