"""What OpenCode keeps in the home folder."""

from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS
from harness_lint.harnesses.home_folder import HomeFolder, Move
from harness_lint.harnesses.opencode import formats
from harness_lint.harnesses.opencode.locations import plugins_in
from harness_lint.harnesses.search_path import OWN, SHARED, at_home, shared_unless_beside
from harness_lint.manifests.types import SkillManifest

_FOLDER = ".config/opencode/"

HOME = HomeFolder(
    search_paths=(
        *(
            at_home(f"{folder}/{skill}", file_format, OWN if folder.startswith(_FOLDER) else SHARED)
            for folder in (f"{_FOLDER}skills", f"{_FOLDER}skill", ".claude/skills", ".agents/skills")
            for skill, file_format in formats.SKILL_FILES.items()
        ),
        *(at_home(f"{_FOLDER}{name}/<path>.md", formats.COMMAND_FILE) for name in ("commands", "command")),
        *(at_home(f"{_FOLDER}{name}/<path>.md", formats.AGENT_FILE) for name in ("agents", "agent")),
        *(at_home(f"{_FOLDER}opencode.{extension}", formats.CONFIG) for extension in ("json", "jsonc")),
        at_home(f"{_FOLDER}AGENTS.md", MAIN_INSTRUCTIONS),
        # A fallback for the file above, which is in another folder and so is not named as a neighbor.
        at_home(".claude/CLAUDE.md", MAIN_INSTRUCTIONS, shared_unless_beside()),
    ),
    hook_code=plugins_in(_FOLDER),
    moves=[Move(_FOLDER, "XDG_CONFIG_HOME", "opencode")],
    private=[".local/share/opencode/"],
    loses_to_the_project=[SkillManifest],
)
