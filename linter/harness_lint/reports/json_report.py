"""The JSON report, for programs."""

from collections.abc import Sequence

from harness_lint.engine.result import CheckedFile, Finding, Result, worst_of
from harness_lint.reports.terminal import printable_json
from harness_lint.reports.wording import named_counts
from harness_lint.syntax.json_canonical import canonical
from harness_lint.syntax.values import Table, Value

FORMAT = "harness-lint-report/1"


def render_json(result: Result) -> str:
    files = [_file(file) for file in result.files if file.round_trip]
    totals = _counts(sum(file.primitives for file in result.files), result.findings)
    return json_text(
        {
            "format": FORMAT,
            "files": files,
            "otherFiles": [_file(file) for file in result.files if not file.round_trip],
            "findings": [_finding(finding) for finding in result.findings],
            "summary": {"files": len(files), **totals, **result.hidden._asdict()},
        }
    )


def json_text(value: Value) -> str:
    return printable_json(canonical(value)) + "\n"


def _file(file: CheckedFile) -> Table:
    trip = {"roundtrip": file.round_trip.value} if file.round_trip else {}
    counts = _counts(file.primitives, file.findings)
    return {"path": file.path, "harnesses": list(file.harnesses), **trip, **counts}


def _counts(primitives: int, findings: Sequence[Finding]) -> Table:
    worst = worst_of(findings)
    return {"primitives": primitives, **named_counts(findings), "result": worst.value if worst else "clean"}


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
        "diff": list(finding.diff),
        "fixable": finding.fix is not None,
        "fix": finding.fix.value if finding.fix else None,
        "harnesses": list(finding.harnesses),
        "fingerprint": finding.fingerprint,
        "repeats": [_finding(each) for each in finding.repeats],
    }
