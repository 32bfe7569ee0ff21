"""One line for each finding, as editors and scripts read a compiler's messages."""

from harness_lint.engine.result import Finding, Result
from harness_lint.reports.terminal import printable


def render_concise(result: Result, *, verbose: bool = False) -> str:
    """Findings with one cause get a line each, so that an editor can go to every place."""
    places = [place for each in result.visible_findings(verbose=verbose) for place in (each, *each.repeats)]
    return "".join(concise_line(each) + "\n" for each in sorted(places, key=lambda f: (f.path, f.start)))


def concise_line(finding: Finding, also: str = "") -> str:
    place = f"{finding.path}:{finding.start.line}:{finding.start.column}"
    return printable(
        f"{place}: {finding.severity.value}[{finding.code}] {finding.message}. Help: {finding.help}"
        + (also and f" ({also})")
    )
