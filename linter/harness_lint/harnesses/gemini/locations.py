"""Where Gemini CLI looks for files, and where people wrongly expect it to."""

from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS
from harness_lint.harnesses.gemini import plugins
from harness_lint.harnesses.gemini.formats import AGENT, COMMAND, SETTINGS, SETTINGS_PATH, SKILL
from harness_lint.harnesses.search_path import (
    SHARED,
    SearchPath,
    WrongPath,
)
from harness_lint.harnesses.shared import STANDARD_SKILLS, in_wrong_case, misnamed_skills

SEARCH_PATHS = (
    SearchPath(STANDARD_SKILLS.pattern, SKILL, SHARED, inherited=False),
    SearchPath(".gemini/skills/<name>/SKILL.md", SKILL, preferred=True, inherited=False),
    SearchPath(".gemini/commands/<path>.toml", COMMAND, inherited=False),
    SearchPath(".gemini/agents/<name>.md", AGENT, unless_name_starts="_", inherited=False),
    SearchPath(SETTINGS_PATH, SETTINGS, inherited=False),
    SearchPath("GEMINI.md", MAIN_INSTRUCTIONS),
    *plugins.FORMAT.locations,
)

WRONG_PATHS = (
    *misnamed_skills(".agents/skills"),
    *misnamed_skills(".gemini/skills"),
    WrongPath(".gemini/skills/*/**/<name>/SKILL.md", ".gemini/skills/<name>/SKILL.md"),
    WrongPath(".gemini/commands/<path>.md", ".gemini/commands/<path>.toml"),
    WrongPath(".gemini/agents/*/**/<name>.md", ".gemini/agents/<name>.md"),
    WrongPath(".gemini/agents/<name>.toml", ".gemini/agents/<name>.md"),
    *(WrongPath(f".gemini/{name}", SETTINGS_PATH) for name in ("mcp.json", "hooks.json")),
    WrongPath(".gemini/policies/<name>.toml", "~/.gemini/policies/<name>.toml"),
    *in_wrong_case("GEMINI.md"),
)
