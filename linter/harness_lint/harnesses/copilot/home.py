"""What GitHub Copilot's command line keeps in the home folder. VS Code's own settings are not read."""

from dataclasses import replace

from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS
from harness_lint.harnesses.copilot import formats
from harness_lint.harnesses.home_folder import HomeFolder, Move, inside
from harness_lint.harnesses.search_path import SHARED, WrongPath, at_home
from harness_lint.manifests.types import AgentManifest, ProviderManifest, SkillManifest
from harness_lint.spec.quirks import Quirks
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS_AND_TRAILING_COMMAS

_SERVERS = ".copilot/mcp-config.json"
# It has many more keys than a project's file, and we have no list of them.
_SETTINGS = replace(
    formats.SETTINGS,
    syntax=JSON_WITH_COMMENTS_AND_TRAILING_COMMAS,
    sections=[formats.HOOK_SECTION],
    quirks=Quirks(),
)

HOME = HomeFolder(
    search_paths=(
        at_home(".copilot/skills/**/<name>/SKILL.md", formats.SKILL),
        at_home(".agents/skills/**/<name>/SKILL.md", formats.SKILL, SHARED),
        at_home(".copilot/agents/**/<name>.agent.md", formats.AGENT),
        at_home(".copilot/agents/**/<name>.md", formats.AGENT),
        at_home(".copilot/hooks/<name>.json", formats.HOOKS),
        at_home(".copilot/settings.json", _SETTINGS),
        at_home(_SERVERS, formats.MCP),
        at_home(".copilot/copilot-instructions.md", MAIN_INSTRUCTIONS),
        at_home(".copilot/instructions/<path>.instructions.md", formats.RULE),
    ),
    wrong_paths=[WrongPath(".copilot/mcp.json", _SERVERS)],
    moves=[Move(".copilot/", "COPILOT_HOME")],
    private=inside(".copilot", "config.json mcp-oauth-config/ session-state/ logs/"),
    beats_the_project=[AgentManifest],  # its documentation says the opposite
    loses_to_the_project=(SkillManifest, ProviderManifest),
)
