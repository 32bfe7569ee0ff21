"""Workflow commands, which GitHub shows on the lines of a pull request."""

from harness_lint.engine.result import Finding, Result, counts_of
from harness_lint.project.severity import Severity
from harness_lint.reports.terminal import printable
from harness_lint.reports.text_report import closing_lines

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "notice"}
_SHOWN_PER_LEVEL = 10
_IN_A_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_A_PROPERTY = _IN_A_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render_github(result: Result, *, verbose: bool = False) -> str:
    shown = result.visible_findings(verbose=verbose)
    lines = [_annotation(finding) for finding in shown]
    if max(counts_of(shown).values()) > _SHOWN_PER_LEVEL:
        lines.append(f"GitHub annotates the first {_SHOWN_PER_LEVEL} of each level. This log has them all.")
    return "".join(line + "\n" for line in [*lines, *closing_lines(result, verbose=verbose)])


def log_message(severity: Severity, sentence: str) -> str:
    """Return an annotation that belongs to no file."""
    return f"::{_LEVELS[severity]} title=harness-lint::{printable(sentence).translate(_IN_A_MESSAGE)}\n"


def _annotation(finding: Finding) -> str:
    start, end = finding.start, finding.end
    # GitHub allows columns only within one line, and counts the end column as part of the range.
    columns = {"col": start.column, "endColumn": max(end.column - 1, start.column)}
    properties = {
        "title": finding.code,
        "file": printable(finding.path, tab="\t").translate(_IN_A_PROPERTY),
        "line": start.line,
        "endLine": finding.last_line,
        **(columns if start.line == end.line else {}),
    }
    # The log leaves the properties out, so the message names the place again.
    lines = [
        f"{finding.path}:{start.line}:{start.column}: {finding.message}",
        *finding.diff,
        f"help: {finding.help}",
    ]
    message = "\n".join(map(printable, lines)).translate(_IN_A_MESSAGE)
    return f"::{_LEVELS[finding.severity]} {','.join(f'{k}={v}' for k, v in properties.items())}::{message}"
