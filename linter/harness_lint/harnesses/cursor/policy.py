"""How a permission policy is written for Cursor."""

from collections.abc import Sequence

from harness_lint.manifests.grants import Grant
from harness_lint.spec.permissions import Limitation, PermissionFormat
from harness_lint.syntax.json_document import STRICT_JSON
from harness_lint.syntax.values import Table

_DENY = Limitation(
    "`deny`",
    lambda grant: grant.disposition == "deny",
    "it is only left out of `mcpAllowlist`, so a user can still approve it",
)


def _allowlist(grants: Sequence[Grant]) -> Table:
    return {
        "mcpAllowlist": [f"{each.provider}:{each.tool}" for each in grants if each.disposition == "allow"]
    }


PERMISSION_FORMAT = PermissionFormat(".cursor/permissions.ROLE.json", STRICT_JSON, _allowlist, [_DENY])
