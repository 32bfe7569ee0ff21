"""How a permission policy is written for Claude Code."""

from collections.abc import Sequence

from harness_lint.harnesses.claude_code.tools import TOOLS
from harness_lint.manifests.grants import Grant
from harness_lint.spec.permissions import PermissionFormat
from harness_lint.spec.tools import ServerTool
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.values import Table


def _permission_rules(grants: Sequence[Grant]) -> Table:
    rules: dict[str, list[str]] = {"allow": [], "ask": [], "deny": []}
    for grant in grants:
        rules[grant.disposition].append(TOOLS.name_of(ServerTool(grant.provider, grant.tool)))
    return {"permissions": rules}


PERMISSION_FORMAT = PermissionFormat(".claude/settings.ROLE.json", STRICT_JSON, _permission_rules)
