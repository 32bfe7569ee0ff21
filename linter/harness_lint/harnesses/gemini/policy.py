"""How a permission policy is written for Gemini CLI."""

from collections.abc import Sequence

from harness_lint.manifests.grants import Grant
from harness_lint.spec.permissions import Limitation, PermissionFormat, by_provider
from harness_lint.spec.tools import ANY
from harness_lint.syntax.toml_document import TOML
from harness_lint.syntax.values import Table

_ASK = Limitation(
    "`ask`",
    lambda grant: grant.disposition == "ask",
    "it is written as `ask_user`, which denies when Gemini CLI is not interactive",
)


def _policy_rules(grants: Sequence[Grant]) -> Table:
    """The highest priority wins, so a server's other tools are denied at a lower one."""
    rules = [(provider, ANY, "deny", 100) for provider in by_provider(grants)]
    rules += [
        (each.provider, each.tool, "ask_user" if _ASK.holds(each) else each.disposition, 200)
        for each in grants
    ]
    tables = [dict(zip(("mcpName", "toolName", "decision", "priority"), rule, strict=True)) for rule in rules]
    return {"rule": tables} if tables else {}


PERMISSION_FORMAT = PermissionFormat(".gemini/policies/hub.ROLE.toml", TOML, _policy_rules, [_ASK])
