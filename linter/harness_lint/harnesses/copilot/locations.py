"""Where GitHub Copilot looks for files, and where people wrongly expect it to."""

from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS
from harness_lint.harnesses.copilot import formats, plugins
from harness_lint.harnesses.search_path import (
    BORROWED,
    BORROWED_IN_PART,
    SHARED,
    SearchPath,
    WrongPath,
    shared_unless_beside,
)
from harness_lint.harnesses.shared import AGENTS_MD, STANDARD_SKILLS, misnamed_skills

_MAIN = ".github/copilot-instructions.md"
_EDITOR = "the local sessions of VS Code"
_SERVERS = ".mcp.json"
_RULES = ".github/instructions/<path>.instructions.md"
_PROMPTS = ".github/prompts/<name>.prompt.md"

SEARCH_PATHS = (
    SearchPath(".github/skills/**/<name>/SKILL.md", formats.SKILL),
    SearchPath(STANDARD_SKILLS.pattern, formats.SKILL, SHARED),
    SearchPath(".agents/skills/**/<name>/SKILL.md", formats.SKILL, SHARED, known_since=2),
    SearchPath(
        ".claude/skills/<name>/SKILL.md",
        formats.SKILL_OF_CLAUDE_CODE,
        SHARED,
        pinned_as=formats.SKILL_OF_CLAUDE_CODE_IN_FIRST_PINS,
    ),
    SearchPath(".claude/skills/**/<name>/SKILL.md", formats.SKILL_OF_CLAUDE_CODE, SHARED, known_since=2),
    SearchPath(_PROMPTS, formats.PROMPT, inherited=False, only_in=_EDITOR),
    SearchPath(".claude/commands/<name>.md", formats.COMMAND_OF_CLAUDE_CODE, BORROWED, known_since=2),
    SearchPath(".github/agents/**/<name>.agent.md", formats.AGENT),
    SearchPath(".github/agents/**/<name>.md", formats.AGENT),
    SearchPath(".github/chatmodes/<name>.chatmode.md", formats.CHAT_MODE, inherited=False, only_in=_EDITOR),
    SearchPath(".claude/agents/**/<name>.md", formats.AGENT_OF_CLAUDE_CODE, BORROWED, known_since=2),
    SearchPath(_RULES, formats.RULE, load_order=2),
    SearchPath(".claude/rules/<path>.md", formats.RULE_OF_CLAUDE_CODE, BORROWED, load_order=3, known_since=2),
    SearchPath(".github/hooks/**/hooks.json", formats.HOOKS, inherited=False),
    SearchPath(".github/hooks/<name>.json", formats.HOOKS, inherited=False),
    SearchPath(
        ".github/hooks/<path>.json", formats.HOOKS, inherited=False, only_with_key="hooks", known_since=2
    ),
    SearchPath(
        formats.SETTINGS_PATH,
        formats.SETTINGS,
        inherited=False,
        pinned_as=formats.SETTINGS_IN_FIRST_PINS,
    ),
    SearchPath(".github/copilot/settings.local.json", formats.SETTINGS, personal=True, inherited=False),
    *(
        SearchPath(
            f".claude/{name}.json",
            formats.SETTINGS_OF_CLAUDE_CODE,
            BORROWED_IN_PART,
            personal=name.endswith("local"),
            inherited=False,
            known_since=2,
        )
        for name in ("settings", "settings.local")
    ),
    SearchPath(".vscode/mcp.json", formats.EDITOR_MCP, inherited=False, only_in=_EDITOR),
    SearchPath(".github/mcp.json", formats.MCP, inherited=False, hidden_by=_SERVERS),
    SearchPath(_SERVERS, formats.MCP, shared_unless_beside("plugin.json"), preferred=True, known_since=2),
    SearchPath(_MAIN, MAIN_INSTRUCTIONS, root_only=True, load_order=-1),
    AGENTS_MD,
    SearchPath("CLAUDE.md", MAIN_INSTRUCTIONS, BORROWED, known_since=2),
    SearchPath("GEMINI.md", MAIN_INSTRUCTIONS, BORROWED, known_since=2),
    *plugins.FORMAT.locations,
)

WRONG_PATHS = (
    *misnamed_skills(".github/skills", may_hold_pages=True),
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
    WrongPath(".github/copilot/mcp.json", _SERVERS, is_a_guess=True),
)
