"""The settings with which Cursor runs code, and those that allow or forbid something."""

from harness_lint.spec import access
from harness_lint.spec.access import ListKind, RuleList
from harness_lint.spec.rule_patterns import by_first_words, by_path, by_stars, by_tool

_covers = by_tool({"Read": by_path, "Write": by_path} | dict.fromkeys(("Shell", "WebFetch", "Mcp"), by_stars))

PERMISSIONS = (*access.allows("mcpAllowlist", by_stars), *access.allows("terminalAllowlist", by_first_words))
DENY = RuleList("permissions.deny", ListKind.FORBIDS, _covers)
CLI_CONFIG = (*access.allows("permissions.allow", _covers), DENY)
SERVER = access.switches("disabled", wider=False, default=False)
AGENT = access.switches("readonly", wider=False, default=False)
OTHER_FILES = (".cursor/environment.json", ".cursor/worktrees.json", ".cursor/sandbox.json", ".cursorignore")
