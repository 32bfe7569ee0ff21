"""Findings as diagnostics, and their rules' explanations on hover."""

from lsprotocol import types

from harness_lint.engine.findings import LocatedFinding
from harness_lint.engine.rule import Rule
from harness_lint.lsp.positions import Positions
from harness_lint.lsp.workspace import Checked
from harness_lint.project.file import File
from harness_lint.project.severity import Severity
from harness_lint.reports.terminal import printable
from harness_lint.syntax.text import Span, code_fence_for

SOURCE = "harness-lint"
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.INFO: types.DiagnosticSeverity.Information,
}


def diagnostic_of(found: LocatedFinding, file: File, positions: Positions) -> types.Diagnostic:
    finding = found.finding
    lines = [finding.message, *finding.diff, f"Help: {finding.help}"]
    return types.Diagnostic(
        range=positions.range(_marked(found, file)),
        message="\n".join(map(printable, lines)),
        severity=_SEVERITIES[finding.severity],
        code=finding.code,
        source=SOURCE,
    )


def findings_at(checked: Checked, span: Span) -> list[LocatedFinding]:
    marks = ((each, _marked(each, checked.result.file)) for each in checked.result.findings)
    return [each for each, at in marks if at.start <= span.end and span.start <= at.end]


def hover_at(checked: Checked, offset: int) -> types.Hover | None:
    """Explain the rule of each finding here, or the rule that an ignore comment names."""
    here = Span(offset, offset)
    codes = [each.finding.code for each in findings_at(checked, here)]
    codes += (each.code for each in checked.result.file.suppressions.all if each.at.holds(here))
    texts = [_explained(rule) for rule in checked.linter.job.rules if rule.code in codes]
    return (
        types.Hover(types.MarkupContent(types.MarkupKind.Markdown, "\n\n---\n\n".join(texts)))
        if texts
        else None
    )


def _marked(found: LocatedFinding, file: File) -> Span:
    """A finding about the whole file marks its first line, since nobody would see an empty range."""
    return found.at if found.at.end else file.source.lines.around(0)


def _explained(rule: Rule) -> str:
    summary, *paragraphs = rule.explanation.paragraphs
    examples = {"Bad": rule.explanation.bad, "Good": rule.explanation.good}
    blocks = (
        f"{title}:\n\n{code_fence_for(text)}\n{text}\n{code_fence_for(text)}"
        for title, text in examples.items()
        if text
    )
    return "\n\n".join([f"**{rule.code}**: {summary}", *paragraphs, *blocks])
