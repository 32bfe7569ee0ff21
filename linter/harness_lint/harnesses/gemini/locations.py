"""Where Gemini CLI looks for files, and where people wrongly expect it to."""

from harness_lint.formats.entry_file import PLAIN_INSTRUCTIONS
from harness_lint.harnesses.gemini.formats import AGENT, COMMAND, SETTINGS, SKILL
from harness_lint.harnesses.harness import Lookup, Stray
from harness_lint.harnesses.shared import STANDARD_SKILLS, misnamed_skills, misspelt

SEARCH_PATHS = (
    Lookup(STANDARD_SKILLS.pattern, SKILL, borrowed=True, inherited=False),
    Lookup(".gemini/skills/<name>/SKILL.md", SKILL, preferred=True, inherited=False),
    Lookup(".gemini/commands/<path>.toml", COMMAND, inherited=False),
    Lookup(".gemini/agents/<name>.md", AGENT, unless_name_starts="_", inherited=False),
    Lookup(".gemini/settings.json", SETTINGS, inherited=False),
    Lookup("GEMINI.md", PLAIN_INSTRUCTIONS),
)

WRONG_PATHS = (
    *misnamed_skills(".agents/skills"),
    *misnamed_skills(".gemini/skills"),
    Stray(".gemini/skills/*/**/<name>/SKILL.md", ".gemini/skills/<name>/SKILL.md"),
    Stray(".gemini/commands/<path>.md", ".gemini/commands/<path>.toml"),
    Stray(".gemini/agents/*/**/<name>.md", ".gemini/agents/<name>.md"),
    Stray(".gemini/agents/<name>.toml", ".gemini/agents/<name>.md"),
    *(Stray(f".gemini/{name}", ".gemini/settings.json") for name in ("mcp.json", "hooks.json")),
    Stray(".gemini/policies/<name>.toml", "~/.gemini/policies/<name>.toml"),
    *misspelt("GEMINI.md"),
)
