"""What Gemini CLI keeps in the home folder."""

from harness_lint.formats.config_file import ConfigFile
from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS
from harness_lint.harnesses.gemini import formats
from harness_lint.harnesses.home_folder import HomeFolder, Move, inside
from harness_lint.harnesses.search_path import SHARED, SearchPath, at_home
from harness_lint.harnesses.shared import STANDARD_SKILLS
from harness_lint.manifests.types import AgentManifest, CommandManifest, ProviderManifest, SkillManifest
from harness_lint.syntax.toml_document import TOML

HOME = HomeFolder(
    search_paths=(
        at_home(STANDARD_SKILLS.pattern, formats.SKILL, SHARED),
        at_home(".gemini/skills/<name>/SKILL.md", formats.SKILL),
        at_home(".gemini/commands/<path>.toml", formats.COMMAND),
        SearchPath(".gemini/agents/<name>.md", formats.AGENT, at_home=True, unless_name_starts="_"),
        at_home(formats.SETTINGS_PATH, formats.SETTINGS),
        at_home(".gemini/policies/<name>.toml", ConfigFile(syntax=TOML, sections_are_optional=True)),
        at_home(".gemini/GEMINI.md", MAIN_INSTRUCTIONS),
    ),
    moves=[Move(".gemini/", "GEMINI_CLI_HOME", ".gemini")],
    private=inside(".gemini", ".env oauth_creds.json google_accounts.json mcp-oauth-tokens history/ tmp/"),
    loses_to_the_project=(SkillManifest, CommandManifest, AgentManifest, ProviderManifest),
)
