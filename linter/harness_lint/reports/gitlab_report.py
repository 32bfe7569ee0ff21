"""GitLab's Code Quality report."""

from harness_lint.engine.result import Finding, Result
from harness_lint.project.severity import Severity
from harness_lint.reports.json_report import json_text
from harness_lint.reports.wording import message_with_help
from harness_lint.syntax.values import Table

_SEVERITIES = {Severity.ERROR: "major", Severity.WARNING: "minor", Severity.INFO: "info"}


def render_gitlab(result: Result) -> str:
    return json_text([_issue(finding) for finding in result.findings])


def _issue(finding: Finding) -> Table:
    return {
        "check_name": finding.code,
        "description": message_with_help(finding),
        "severity": _SEVERITIES[finding.severity],
        "fingerprint": finding.fingerprint,
        "location": {"path": finding.path, "lines": {"begin": finding.start.line, "end": finding.last_line}},
    }
