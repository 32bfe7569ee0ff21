"""The text report, for people."""

from collections import Counter

from harness_lint.engine.result import Finding, Result
from harness_lint.engine.rule import Safety
from harness_lint.project.round_trip import RoundTripState
from harness_lint.project.severity import Severity
from harness_lint.reports.terminal import DIFF_COLOURS, Paint, painter, printable
from harness_lint.reports.wording import counted, hidden_counts, other_places, severity_counts
from harness_lint.syntax.text import display_width

_BOLD, _FRAME = "1", "1;34"
_COLOURS = {Severity.ERROR: "1;31", Severity.WARNING: "1;33", Severity.INFO: "1;36"}


def render_text(result: Result, *, colour: bool = False, verbose: bool = False) -> str:
    paint = painter(colour=colour)
    blocks = [_block(finding, paint, verbose) for finding in result.visible_findings(verbose=verbose)]
    totals, *notes = closing_lines(result, verbose=verbose)
    return "\n\n".join([*blocks, "\n".join([paint(_BOLD, totals), *notes])]) + "\n"


def closing_lines(result: Result, *, verbose: bool) -> list[str]:
    notes = (hidden_counts(result.hidden), _fixable(result.visible_findings(verbose=verbose)))
    return [_totals(result, verbose=verbose), *filter(None, notes)]


def _totals(result: Result, *, verbose: bool) -> str:
    if not result.files:
        return "No harness files among the given paths." if result.is_partial else "No harness files found."
    states = Counter(file.round_trip for file in result.files if not file.is_link)
    others = states.pop(None, 0)
    checked = counted(states.total(), "file")
    if others:
        checked += f" and {counted(others, 'other file')}"
    if result.harnesses:
        checked += f" for {counted(len(result.harnesses), 'harness', 'harnesses')}"
    if trips := ", ".join(f"{states[state]} {state.value}" for state in RoundTripState if states[state]):
        checked += f" (round trip: {trips})"
    hides_info = len(result.visible_findings(verbose=verbose)) < len(result.findings)
    counts = ", ".join(severity_counts(result.findings)) or "no findings"
    return f"Checked {checked}: {counts}{' (--verbose shows info)' * hides_info}."


def _fixable(findings: list[Finding]) -> str:
    fixes = Counter(finding.fix for finding in findings)
    safe, unsafe = fixes[Safety.SAFE], fixes[Safety.UNSAFE]
    ways = [f"{safe:,} with --fix"] * bool(safe) + [f"{unsafe:,} with --fix --unsafe-fixes"] * bool(unsafe)
    return f"harness-lint can fix {', and '.join(ways)}." if ways else ""


def _block(finding: Finding, paint: Paint, verbose: bool) -> str:
    style = _COLOURS[finding.severity]
    number = str(finding.start.line)
    margin = " " * len(number)
    lines = [
        paint(style, f"{finding.severity.value}[{finding.code}]")
        + paint(_BOLD, f": {printable(finding.message)}"),
        f"{margin}{paint(_FRAME, '-->')} {printable(finding.path)}:{number}:{finding.start.column}",
    ]
    if finding.excerpt:
        before, marked, after = map(printable, finding.excerpt)
        carets = " " * display_width(before) + paint(style, "^" * max(display_width(marked), 1))
        lines += [
            paint(_FRAME, f"{margin} |"),
            f"{paint(_FRAME, f'{number} |')} {before}{marked}{after}".rstrip(),
            f"{paint(_FRAME, f'{margin} |')} {carets}",
        ]
    lines += [
        f"{margin} {paint(_FRAME, ':')} {paint(DIFF_COLOURS.get(line[0], '0'), printable(line))}"
        for line in finding.diff
    ]
    lines += [
        f"{margin} {paint(_FRAME, '=')} {printable(line)}"
        for line in other_places(finding, lists_all=verbose)
    ]
    lines.append(f"{margin} {paint(_FRAME, '=')} {paint(_BOLD, 'help')}: {printable(finding.help)}")
    return "\n".join(lines)
