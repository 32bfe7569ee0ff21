"""SARIF 2.1.0, for code scanning."""

from urllib.parse import quote

from harness_lint import __version__
from harness_lint.engine.result import Finding, Result
from harness_lint.engine.rule import Rule
from harness_lint.project.severity import Severity
from harness_lint.reports.json_report import json_text
from harness_lint.reports.wording import message_with_help
from harness_lint.syntax.values import Table

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}
# In a message, braces mark a placeholder (section 3.11.5) and brackets a link (3.11.6).
_AS_TEXT = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]"})


def render_sarif(result: Result) -> str:
    indices = {rule.code: index for index, rule in enumerate(result.rules)}
    driver = {"name": "harness-lint", "version": __version__, "rules": list(map(_rule, result.rules))}
    crashes = [{"level": "error", "message": _text(crash)} for crash in result.crashes]
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": not crashes, "toolExecutionNotifications": crashes}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, indices[finding.code]) for finding in result.findings],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json_text({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _rule(rule: Rule) -> Table:
    explanation = rule.explanation
    whole = _text("\n\n".join(explanation.paragraphs))
    # GitHub wants the score as a string, and reads it only beside this tag.
    security = {"properties": {"tags": ["security"], "security-severity": str(rule.security_severity)}}
    return {
        "id": rule.code,
        "name": rule.code.title().replace("_", ""),
        "shortDescription": _text(explanation.summary),
        "fullDescription": _text(f"{explanation.summary} {explanation.reason}"),
        "help": whole | {"markdown": whole["text"]},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
        **(security if rule.security_severity else {}),
    }


def _result(finding: Finding, rule_index: int) -> Table:
    start, end = finding.start, finding.end
    location = {
        "artifactLocation": {"uri": quote(finding.path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"},
        "region": {
            "startLine": start.line,
            "startColumn": start.column,
            "endLine": end.line,
            "endColumn": end.column,
        },
    }
    return {
        "ruleId": finding.code,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": _text(message_with_help(finding)),
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": {"harnessLint/v1": finding.fingerprint},
    }


def _text(text: str) -> Table:
    return {"text": text.translate(_AS_TEXT)}
