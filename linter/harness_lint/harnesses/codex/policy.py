"""How a permission policy is written for Codex."""

from collections.abc import Sequence

from harness_lint.harnesses.codex.access import DISABLED_TOOLS, ENABLED_TOOLS
from harness_lint.harnesses.codex.formats import SERVERS
from harness_lint.manifests.grants import Grant
from harness_lint.spec.permissions import Limitation, PermissionFormat, by_provider
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import Table

_ALLOWED_WRITE = Limitation(
    "`allow` for a tool that writes",
    lambda grant: (grant.disposition, grant.effect) == ("allow", "write"),
    f"it is listed in `{ENABLED_TOOLS}` with no `approval_mode`, so Codex may still ask",
)


def _tool_tables(grants: Sequence[Grant]) -> Table:
    servers = {}
    for provider, own in by_provider(grants).items():
        enabled = [grant for grant in own if grant.disposition != "deny"]
        denied = [grant.tool for grant in own if grant.disposition == "deny"]
        servers[provider] = {
            ENABLED_TOOLS: [grant.tool for grant in enabled],
            **({DISABLED_TOOLS: denied} if denied else {}),
            "tools": {
                grant.tool: {"approval_mode": "prompt" if grant.disposition == "ask" else "approve"}
                for grant in enabled
                if not _ALLOWED_WRITE.holds(grant)
            },
        }
    return {SERVERS.key: servers}


PERMISSION_FORMAT = PermissionFormat(".codex/permissions.ROLE.toml", TOML, _tool_tables, [_ALLOWED_WRITE])
