"""The report for programs."""

from harness_lint.engine.result import Finding, Result
from harness_lint.engine.severity import Severity
from harness_lint.syntax.json_canonical import canonical
from harness_lint.syntax.values import Table

FORMAT = "harness-lint-report/1"


def render_json(result: Result) -> str:
    files = [
        {"path": file.path, "harnesses": list(file.harnesses), "roundtrip": file.round_trip.value}
        for file in result.files
    ]
    counts = {f"{severity.value}s": result.count(severity) for severity in Severity}
    report = {
        "format": FORMAT,
        "files": files,
        "findings": [_finding(finding) for finding in result.findings],
        "summary": {"files": len(files), **counts},
    }
    return canonical(report) + "\n"


def _finding(finding: Finding) -> Table:
    return {
        "code": finding.code,
        "severity": finding.severity.value,
        "path": finding.path,
        "line": finding.start.line,
        "column": finding.start.column,
        "endLine": finding.end.line,
        "endColumn": finding.end.column,
        "message": finding.message,
        "help": finding.help,
        "fixable": finding.fixable,
        "harnesses": list(finding.harnesses),
        "fingerprint": finding.fingerprint,
    }
