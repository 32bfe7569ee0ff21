"""Where Codex looks for files, and where people wrongly expect it to."""

from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS
from harness_lint.harnesses.codex import plugins
from harness_lint.harnesses.codex.formats import (
    AGENT,
    CONFIG,
    CONFIG_PATH,
    HOOKS_FILE,
    HOOKS_PATH,
    RULES,
    SKILL,
    SKILL_CONFIG,
    SKILL_CONFIG_PATH,
)
from harness_lint.harnesses.search_path import (
    SHARED,
    SearchPath,
    WrongPath,
)
from harness_lint.harnesses.shared import AGENTS_MD, STANDARD_SKILLS, in_wrong_case, misnamed_skills

SEARCH_PATHS = (
    SearchPath(STANDARD_SKILLS.pattern, SKILL, SHARED),
    SearchPath(".agents/skills/**/<name>/SKILL.md", SKILL, SHARED, known_since=2),
    SearchPath(".codex/skills/<name>/SKILL.md", SKILL),
    SearchPath(".codex/skills/**/<name>/SKILL.md", SKILL, known_since=2),
    SearchPath(".codex/agents/<name>.toml", AGENT),
    SearchPath(".codex/agents/**/<name>.toml", AGENT, known_since=2),
    SearchPath(".codex/rules/<name>.rules", RULES, known_since=2),
    SearchPath(CONFIG_PATH, CONFIG),
    SearchPath(HOOKS_PATH, HOOKS_FILE, preferred=True),
    SearchPath("AGENTS.override.md", MAIN_INSTRUCTIONS, personal=True, sometimes_committed=True),
    AGENTS_MD,
    *plugins.FORMAT.locations,
)
SKILL_CONFIGS = [SearchPath(SKILL_CONFIG_PATH, SKILL_CONFIG, SHARED)]

WRONG_PATHS = (
    *misnamed_skills(".agents/skills"),
    *misnamed_skills(".codex/skills"),
    WrongPath(".codex/agents/<name>.md", ".codex/agents/<name>.toml"),
    *(WrongPath(f".codex/{name}", CONFIG_PATH) for name in ("config.json", "config.yaml", "mcp.json")),
    *in_wrong_case("AGENTS.md"),
    *plugins.FORMAT.beside_the_manifest,
)
