"""GitHub Copilot: its command line, VS Code and the cloud agent.

The command line is the one that can be run. The rest is from github/docs and microsoft/vscode-docs.
"""

from harness_lint.formats.entry_file import PLAIN_INSTRUCTIONS
from harness_lint.harnesses.copilot import formats, tools
from harness_lint.harnesses.harness import Harness, Lookup, Startup, Stray
from harness_lint.harnesses.shared import (
    AGENTS_MD,
    STANDARD_SKILLS,
    misnamed_skills,
)
from harness_lint.manifests.types import SkillManifest
from harness_lint.spec.path_pattern import Location

_MAIN = ".github/copilot-instructions.md"
_RULES = ".github/instructions/<path>.instructions.md"
_PROMPTS = ".github/prompts/<name>.prompt.md"

HARNESS = Harness(
    id="copilot",
    title="GitHub Copilot",
    checked_against="1.0.102",
    events=formats.EVENTS,
    tools=tools.IN_MATCHERS,
    tools_in_lists=tools.IN_LISTS,
    permissions=None,
    lookups=(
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
    ),
    strays=(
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
    ),
    shared_folders=(".github", ".vscode"),
    sometimes_reads=[
        *map(Location, ("CLAUDE.md", "GEMINI.md", ".mcp.json", ".claude/settings.json")),
        *(Location(f".claude/{kind}/<path>.md") for kind in ("rules", "agents", "commands")),
    ],
    startup=Startup(goes_by_path=(), describes_by_first_line=True),
    one_per_name=[SkillManifest],
    first_skill_wins=True,
)
