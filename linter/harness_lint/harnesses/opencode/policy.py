"""How a permission policy is written for OpenCode."""

from collections.abc import Sequence

from harness_lint.harnesses.opencode.tools import TOOLS
from harness_lint.manifests.grants import Grant
from harness_lint.spec.permissions import PermissionFormat, by_provider
from harness_lint.spec.tools import ANY, ServerTool
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.values import Table


def _permission_rules(grants: Sequence[Grant]) -> Table:
    """Write the rules in the syntax of version 2. The last match wins, so the strictest rules come last."""
    rules = [(ServerTool(provider, ANY), "deny") for provider in by_provider(grants)]
    for effect in ("allow", "ask", "deny"):
        rules += [
            (ServerTool(each.provider, each.tool), effect) for each in grants if each.disposition == effect
        ]
    return {
        "permissions": [
            {"action": TOOLS.name_of(tool), "resource": ANY, "effect": effect} for tool, effect in rules
        ]
    }


PERMISSION_FORMAT = PermissionFormat("opencode.permissions.ROLE.json", STRICT_JSON, _permission_rules)
