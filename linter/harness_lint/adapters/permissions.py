"""Look up a role's access to a tool in a permission policy, or write that role's file for a harness."""

from collections.abc import Mapping
from typing import Any

from harness_lint.adapters.own_export import ExportResult
from harness_lint.discovery.candidates import is_in_a_location
from harness_lint.harnesses import harness_by_id
from harness_lint.manifests.errors import InvalidInputError
from harness_lint.manifests.grants import Disposition
from harness_lint.manifests.policy import Policy
from harness_lint.manifests.redaction import redact_found
from harness_lint.manifests.serialization import load_policy
from harness_lint.manifests.warnings import AdapterWarning
from harness_lint.syntax.regex import regex

_NO_FILE_NAME = regex(r'[\x00-\x1f/\\:*?"<>|]|\A\.*\Z')


def disposition(policy: Policy | Mapping[str, Any], role: str, tool_name: str) -> Disposition:
    """What the role may do with `<provider>.<tool>`. Whatever the policy does not mention is denied."""
    return next(
        (grant.disposition for grant in load_policy(policy).grants(role) if grant.name == tool_name), "deny"
    )


def export_permission(harness: str, policy: Policy | Mapping[str, Any], role: str) -> ExportResult:
    """One role's permissions in the harness's own format, at a path that no harness loads by itself."""
    target = harness_by_id(harness)
    grants, form = load_policy(policy).grants(role), target.permissions
    if not form:
        detail = f"{target.title} has no file for permissions, so nothing enforces this policy there"
        return ExportResult({}, [AdapterWarning("NO_HARNESS_PROJECTION", "", detail)])
    path = form.path.replace("ROLE", role)
    if _NO_FILE_NAME.search(role):
        raise InvalidInputError(f'the role "{role}" in `roles` cannot be part of a file name')
    if is_in_a_location(path.lower()):
        raise InvalidInputError(
            f'the role "{role}" in `roles` gives {path}, which the harness would load for every role'
        )
    details = (
        f"{harness}, role {role}, tool {grant.name}: cannot express {limitation.cell}; {limitation.reason}"
        for grant in grants
        for limitation in form.limitations
        if limitation.holds(grant)
    )
    return ExportResult(
        {path: form.syntax.read("").as_new_file(form.build(grants))},
        [AdapterWarning("PERMISSION_NOT_EXPRESSIBLE", path, redact_found(detail)) for detail in details],
    )
