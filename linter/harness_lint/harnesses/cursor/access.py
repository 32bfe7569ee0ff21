"""The settings with which Cursor runs code, and those that allow or forbid something."""

from harness_lint.formats.config_file import UNKNOWN_SETTINGS, ConfigFile
from harness_lint.spec import access
from harness_lint.spec.access import ListKind, RuleList
from harness_lint.spec.rule_patterns import by_first_words, by_path, by_stars, by_tool
from harness_lint.syntax.json_document import JSON_WITH_COMMENTS_AND_TRAILING_COMMAS

_covers = by_tool({"Read": by_path, "Write": by_path} | dict.fromkeys(("Shell", "WebFetch", "Mcp"), by_stars))

PERMISSIONS = (*access.allows("mcpAllowlist", by_stars), *access.allows("terminalAllowlist", by_first_words))
DENY = RuleList("permissions.deny", ListKind.FORBIDS, _covers)
CLI_CONFIG = (*access.allows("permissions.allow", _covers), DENY)
SERVER = access.switches("disabled", wider=False, default=False)
AGENT = access.switches("readonly", wider=False, default=False)
_SET_UP = ConfigFile(syntax=JSON_WITH_COMMENTS_AND_TRAILING_COMMAS, settings=access.runs("*"))
OTHER_FILES = {
    **dict.fromkeys((".cursor/environment.json", ".cursor/worktrees.json"), _SET_UP),
    **dict.fromkeys((".cursor/sandbox.json", ".cursorignore"), UNKNOWN_SETTINGS),
}
