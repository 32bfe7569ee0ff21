"""What Claude Code keeps in the home folder."""

from dataclasses import replace

from harness_lint.formats.entry_file import MAIN_INSTRUCTIONS
from harness_lint.harnesses.claude_code import formats, keys
from harness_lint.harnesses.home_folder import HomeFolder, Move, inside
from harness_lint.harnesses.search_path import WrongPath, at_home
from harness_lint.manifests.types import AgentManifest, CommandManifest, ProviderManifest, SkillManifest
from harness_lint.spec.quirks import Quirks

_STATE = ".claude.json"
_VARIABLE = "CLAUDE_CONFIG_DIR"
_SERVERS = replace(formats.SERVERS, may_be_bare=lambda found_file: False)
# The servers that `claude mcp add` keeps for one project. The file has them under that project's path.
_LOCAL_SERVERS = replace(_SERVERS, key="local", beats_the_project=True)
_STATE_FILE = replace(
    formats.config_with(_SERVERS, _LOCAL_SERVERS), quirks=Quirks(), sections_are_optional=True
)

HOME = HomeFolder(
    search_paths=(
        at_home(".claude/skills/<name>/SKILL.md", formats.SKILL),
        at_home(".claude/commands/<path>.md", formats.COMMAND),
        at_home(".claude/agents/**/<name>.md", formats.AGENT),
        at_home(".claude/CLAUDE.md", MAIN_INSTRUCTIONS),
        at_home(".claude/rules/<path>.md", formats.RULE),
        at_home(formats.SETTINGS_PATH, replace(formats.SETTINGS, quirks=keys.USER_SETTINGS)),
        at_home(_STATE, _STATE_FILE),
    ),
    wrong_paths=[WrongPath(f".claude/{name}", _STATE) for name in ("mcp.json", ".mcp.json")],
    moves=(Move(".claude/", _VARIABLE), Move(_STATE, _VARIABLE, _STATE)),
    private=inside(
        ".claude", ".credentials.json history.jsonl projects/ backups/ file-history/ shell-snapshots/"
    ),
    mixed_files={
        _STATE: lambda project: {
            _SERVERS.key: [_SERVERS.key],
            _LOCAL_SERVERS.key: ["projects", project, _SERVERS.key],
        }
    },
    beats_the_project=(SkillManifest, CommandManifest),
    loses_to_the_project=(AgentManifest, ProviderManifest),
)
