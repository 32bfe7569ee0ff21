"""Where GitHub Copilot looks for files, and where people wrongly expect it to."""

from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS
from harness_lint.harnesses.copilot import formats
from harness_lint.harnesses.search_path import (
    SHARED,
    SHARED_IN_SOME_PROGRAMS,
    SearchPath,
    WrongPath,
)
from harness_lint.harnesses.shared import AGENTS_MD, STANDARD_SKILLS, misnamed_skills

_MAIN = ".github/copilot-instructions.md"
_RULES = ".github/instructions/<path>.instructions.md"
_PROMPTS = ".github/prompts/<name>.prompt.md"

SEARCH_PATHS = (
    SearchPath(".github/skills/**/<name>/SKILL.md", formats.SKILL),
    SearchPath(STANDARD_SKILLS.pattern, formats.SKILL, SHARED),
    SearchPath(".claude/skills/<name>/SKILL.md", formats.SKILL_OF_CLAUDE_CODE, SHARED),
    SearchPath(_PROMPTS, formats.PROMPT, inherited=False),
    SearchPath(".github/agents/**/<name>.agent.md", formats.AGENT),
    SearchPath(".github/agents/**/<name>.md", formats.AGENT),
    SearchPath(".github/chatmodes/<name>.chatmode.md", formats.CHAT_MODE, inherited=False),
    SearchPath(_RULES, formats.RULE, load_order=2),
    SearchPath(".github/hooks/**/hooks.json", formats.HOOKS, inherited=False),
    SearchPath(".github/hooks/<name>.json", formats.HOOKS, inherited=False),
    SearchPath(".github/copilot/settings.json", formats.SETTINGS, inherited=False),
    SearchPath(".github/copilot/settings.local.json", formats.SETTINGS, personal=True, inherited=False),
    SearchPath(".vscode/mcp.json", formats.EDITOR_MCP, inherited=False),
    SearchPath(".github/mcp.json", formats.MCP, inherited=False),
    SearchPath(_MAIN, MAIN_INSTRUCTIONS, root_only=True, load_order=-1),
    AGENTS_MD,
    *(
        SearchPath(pattern, file_format, SHARED_IN_SOME_PROGRAMS)
        for pattern, file_format in {
            "CLAUDE.md": MAIN_INSTRUCTIONS,
            "GEMINI.md": MAIN_INSTRUCTIONS,
            ".mcp.json": formats.MCP,
            ".claude/settings.json": formats.SETTINGS,
            ".claude/rules/<path>.md": formats.RULE,
            ".claude/agents/<path>.md": formats.AGENT,
            ".claude/commands/<path>.md": formats.PROMPT,
        }.items()
    ),
)

WRONG_PATHS = (
    *(each for each in misnamed_skills(".github/skills") if not each.location.pattern.endswith(">.md")),
    WrongPath(".github/skills/<name>.md", ".github/skills/<name>/SKILL.md", SHARED),
    *(
        WrongPath(f".github/instructions/<path>{ending}", _RULES)
        for ending in (".instruction.md", "-instructions.md", "_instructions.md", ".md", ".mdc")
    ),
    WrongPath(".github/prompts/<name>.md", _PROMPTS, SHARED),
    *(
        WrongPath(path, _MAIN)
        for path in (
            ".github/copilot_instructions.md",
            ".github/copilot-instruction.md",
            ".vscode/copilot-instructions.md",
        )
    ),
    WrongPath("copilot-instructions.md", _MAIN, root_only=True),
    WrongPath(".github/hooks.json", ".github/hooks/hooks.json"),
    WrongPath(".vscode/.mcp.json", ".vscode/mcp.json"),
)
