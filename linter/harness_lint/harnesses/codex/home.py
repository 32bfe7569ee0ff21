"""What Codex keeps in the home folder."""

from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS
from harness_lint.harnesses.codex import formats
from harness_lint.harnesses.home_folder import HomeFolder, Move, inside
from harness_lint.harnesses.search_path import SHARED, at_home
from harness_lint.manifests.types import AgentManifest

HOME = HomeFolder(
    search_paths=(
        at_home(".agents/skills/**/<name>/SKILL.md", formats.SKILL, SHARED),
        at_home(".codex/skills/**/<name>/SKILL.md", formats.SKILL),
        at_home(".codex/agents/**/<name>.toml", formats.AGENT),
        at_home(".codex/rules/<name>.rules", formats.RULES),
        at_home(".codex/config.toml", formats.CONFIG),
        at_home(formats.HOOKS_PATH, formats.HOOKS_FILE),
        at_home(".codex/AGENTS.override.md", MAIN_INSTRUCTIONS),
        at_home(".codex/AGENTS.md", MAIN_INSTRUCTIONS),
    ),
    loses_to_the_project=[AgentManifest],
    moves=[Move(".codex/", "CODEX_HOME")],
    private=inside(
        ".codex", "auth.json .credentials.json history.jsonl sessions/ archived_sessions/ shell_snapshots/"
    ),
)
