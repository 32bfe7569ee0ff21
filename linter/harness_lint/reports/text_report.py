"""The report for people."""

from collections import Counter
from collections.abc import Callable

from harness_lint.engine.result import Finding, Result
from harness_lint.engine.round_trip import State
from harness_lint.engine.severity import Severity
from harness_lint.reports.terminal import printable
from harness_lint.syntax.text import display_width

_BOLD, _FRAME = "1", "1;34"
_COLOURS = {Severity.ERROR: "1;31", Severity.WARNING: "1;33", Severity.INFO: "1;36"}

Paint = Callable[[str, str], str]


def render_text(result: Result, *, colour: bool = False, verbose: bool = False) -> str:
    def paint(style: str, text: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if colour else text

    shown = [finding for finding in result.findings if verbose or finding.severity is not Severity.INFO]
    blocks = [_block(finding, paint) for finding in shown]
    return "\n\n".join([*blocks, paint(_BOLD, closing_line(result, verbose=verbose))]) + "\n"


def closing_line(result: Result, *, verbose: bool) -> str:
    if not result.files and not result.scripts and not result.findings:
        return "No harness files among the given paths." if result.is_partial else "No harness files found."
    checked = _counted(len(result.files), "file")
    if result.scripts:
        checked += f" and {_counted(result.scripts, 'script')}"
    if result.harnesses:
        checked += f" for {_counted(len(result.harnesses), 'harness', 'harnesses')}"
    states = Counter(file.round_trip for file in result.files)
    if trips := ", ".join(f"{states[state]} {state.value}" for state in State if states[state]):
        checked += f" (round trip: {trips})"
    counts = [_counted(result.count(each), each.value) for each in Severity if result.count(each)]
    hidden = " (--verbose shows info)" if result.count(Severity.INFO) and not verbose else ""
    return f"Checked {checked}: {', '.join(counts) or 'no findings'}{hidden}."


def _block(finding: Finding, paint: Paint) -> str:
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
    lines.append(f"{margin} {paint(_FRAME, '=')} {paint(_BOLD, 'help')}: {printable(finding.help)}")
    return "\n".join(lines)


def _counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
