"""Where GitHub Copilot looks for files, and where people wrongly expect it to."""

from harness_lint.formats.entry_file import PLAIN_INSTRUCTIONS
from harness_lint.harnesses.copilot import formats
from harness_lint.harnesses.harness import Lookup, Stray
from harness_lint.harnesses.shared import AGENTS_MD, STANDARD_SKILLS, misnamed_skills

_MAIN = ".github/copilot-instructions.md"
_RULES = ".github/instructions/<path>.instructions.md"
_PROMPTS = ".github/prompts/<name>.prompt.md"

SEARCH_PATHS = (
    Lookup(".github/skills/**/<name>/SKILL.md", formats.SKILL),
    Lookup(STANDARD_SKILLS.pattern, formats.SKILL, borrowed=True),
    Lookup(".claude/skills/<name>/SKILL.md", formats.SKILL_OF_CLAUDE_CODE, borrowed=True),
    Lookup(_PROMPTS, formats.PROMPT, inherited=False),
    Lookup(".github/agents/**/<name>.agent.md", formats.AGENT),
    Lookup(".github/agents/**/<name>.md", formats.AGENT),
    Lookup(".github/chatmodes/<name>.chatmode.md", formats.CHAT_MODE, inherited=False),
    Lookup(_RULES, formats.RULE, turn=2),
    Lookup(".github/hooks/**/hooks.json", formats.HOOKS, inherited=False),
    Lookup(".github/hooks/<name>.json", formats.HOOKS, inherited=False),
    Lookup(".github/copilot/settings.json", formats.SETTINGS, inherited=False),
    Lookup(".github/copilot/settings.local.json", formats.SETTINGS, personal=True, inherited=False),
    Lookup(".vscode/mcp.json", formats.EDITOR_MCP, inherited=False),
    Lookup(".github/mcp.json", formats.MCP, inherited=False),
    Lookup(_MAIN, PLAIN_INSTRUCTIONS, root_only=True, turn=-1),
    AGENTS_MD,
)

WRONG_PATHS = (
    *(each for each in misnamed_skills(".github/skills") if not each.location.pattern.endswith(">.md")),
    Stray(".github/skills/<name>.md", ".github/skills/<name>/SKILL.md", borrowed=True),
    *(
        Stray(f".github/instructions/<path>{ending}", _RULES)
        for ending in (".instruction.md", "-instructions.md", "_instructions.md", ".md", ".mdc")
    ),
    Stray(".github/prompts/<name>.md", _PROMPTS, borrowed=True),
    *(
        Stray(path, _MAIN)
        for path in (
            ".github/copilot_instructions.md",
            ".github/copilot-instruction.md",
            ".vscode/copilot-instructions.md",
        )
    ),
    Stray("copilot-instructions.md", _MAIN, root_only=True),
    Stray(".github/hooks.json", ".github/hooks/hooks.json"),
    Stray(".vscode/.mcp.json", ".vscode/mcp.json"),
)
