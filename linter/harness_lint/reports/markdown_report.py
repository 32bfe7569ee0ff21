"""The Markdown report, for review. It shows each finding beside the text that it is about."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from harness_lint import __version__
from harness_lint.engine.explanation import Explanation
from harness_lint.engine.result import CheckedFile, Finding, Result, worst_of
from harness_lint.engine.rule import Safety
from harness_lint.reports.markdown_text import escape
from harness_lint.reports.wording import counted, hidden_counts, other_places, severity_counts

LABELS = {
    "title": "# harness-lint: {result}",
    "about": "Made by harness-lint {version}. Originals are quoted as written, with secrets masked. "
    "↵ is a line break, and {gap} marks what is left out.",
    "columns": "| number | original | round trip | findings | suggestion |",
    "clean": "clean",
    "empty": "none",
    "gap": "*…*",
    "file": "file",
    "primitive": "primitive",
    "no findings": "no findings",
    "round trip": "round trip {state}",
    "clean file": "- No findings in {path} ({counts})",
    "across files": "## Across files",
    "finding": "**{severity}** `{code}`, line {line}: {message}",
    "excerpt": "**Original:** {text}",
    "what to do": "**Do:** {text}",
    "because": "**Because:** {text}",
    "what to expect": "**Then:** {text}",
    Safety.SAFE.value: " (`--fix` does it)",
    Safety.UNSAFE.value: " (`--fix --unsafe-fixes` does it)",
    "crash": "**The run broke:** {text}",
    "cut": "**The report is cut here**, at {limit:,} bytes. `harness-lint --format markdown` gives it all.",
}
_NEXT_LINE = "<br>"

Explanations = Mapping[str, Explanation]


def render_markdown(result: Result, *, max_bytes: int | None = None) -> str:
    explanations = {rule.code: rule.explanation for rule in result.rules}
    files = sorted(result.files, key=lambda file: (file.path, sorted(map(_order, file.findings))))
    lines = _header(result)
    for file in files:
        if file.findings:
            lines += ["", *_section(file, explanations), ""]
        else:
            lines.append(LABELS["clean file"].format(path=escape(file.path), counts=_counts(file)))
    if across := sorted((each for each in result.findings if each.other_paths), key=_order):
        lines += ["", LABELS["across files"], "", *(_item(each, explanations) for each in across)]
    single = [line for line, before in zip(lines, ["", *lines], strict=False) if line or before]
    report = "\n".join(single).rstrip("\n") + "\n"
    return report if max_bytes is None else _cut(report, max_bytes)


def _header(result: Result) -> list[str]:
    worst = worst_of(result.findings)
    totals = [
        counted(len(result.files), LABELS["file"]),
        counted(sum(file.primitives for file in result.files), LABELS["primitive"]),
        *(severity_counts(result.findings) or [LABELS["no findings"]]),
    ]
    paragraphs = [
        LABELS["title"].format(result=worst.value if worst else LABELS["clean"]),
        f"{', '.join(totals)}. {hidden_counts(result.hidden)}".rstrip(),
        *(LABELS["crash"].format(text=escape(crash)) for crash in sorted(result.crashes)),
        LABELS["about"].format(version=__version__, gap=LABELS["gap"]),
    ]
    return [line for paragraph in paragraphs for line in (paragraph, "")]


def _section(file: CheckedFile, explanations: Explanations) -> Iterator[str]:
    held: dict[int | None, list[Finding]] = {}
    for finding in sorted(file.findings, key=_order):
        if not finding.other_paths:
            held.setdefault(finding.primitive, []).append(finding)
    yield from (f"## {escape(file.path)}", "", _counts(file), "")
    if originals := file.originals():
        yield from (LABELS["columns"], "|--:|---|---|---|---|")
    for index, original in enumerate(originals):
        findings = held.get(index, [])
        cells = [
            str(index + 1),
            f" {LABELS['gap']} ".join(map(escape, original)),
            file.round_trip.value if file.round_trip else "",
            _NEXT_LINE.join(map(_finding, findings)),
            _NEXT_LINE.join(_suggestions(findings, explanations)),
        ]
        yield "| " + " | ".join(cell or LABELS["empty"] for cell in cells) + " |"
    yield ""
    yield from (_item(finding, explanations) for finding in held.get(None, []))


def _counts(file: CheckedFile) -> str:
    trip = [LABELS["round trip"].format(state=file.round_trip.value)] if file.round_trip else []
    return ", ".join([counted(file.primitives, LABELS["primitive"]), *severity_counts(file.findings), *trip])


def _finding(finding: Finding) -> str:
    return LABELS["finding"].format(
        severity=finding.severity.value,
        code=finding.code,
        line=finding.start.line,
        message=_NEXT_LINE.join(map(escape, [finding.message, *finding.diff, *other_places(finding)])),
    )


def _item(finding: Finding, explanations: Explanations) -> str:
    """Render a finding that belongs to no primitive, and so has no table row. Its own line is quoted."""
    paths = [finding.path, *sorted(finding.other_paths)] if finding.other_paths else []
    excerpt = "".join(finding.excerpt or ()).strip()
    parts = [
        _finding(finding) + (f" ({', '.join(map(escape, paths))})" if paths else ""),
        *([LABELS["excerpt"].format(text=escape(excerpt))] if excerpt else []),
        *_suggestions([finding], explanations),
    ]
    return "- " + _NEXT_LINE.join(parts)


def _suggestions(findings: Sequence[Finding], explanations: Explanations) -> Iterable[str]:
    """For each rule, say what to do about each finding, then why, and what to expect afterwards."""
    steps: dict[str, dict[str, None]] = {}
    for finding in findings:
        step = escape(finding.help) + (LABELS[finding.fix.value] if finding.fix else "")
        steps.setdefault(finding.code, {})[step] = None
    for code, its_steps in steps.items():
        yield from (LABELS["what to do"].format(text=step) for step in its_steps)
        yield LABELS["because"].format(text=_prose(explanations[code].reason))
        yield LABELS["what to expect"].format(text=_prose(explanations[code].outcome))


def _prose(text: str) -> str:
    """Render a rule's explanation, which is Markdown already."""
    return text.replace("|", "\\|") or LABELS["empty"]


def _order(finding: Finding) -> tuple[object, ...]:
    return finding.path, finding.start, finding.end, finding.code, finding.fingerprint


def _cut(report: str, max_bytes: int) -> str:
    data = report.encode()
    if len(data) <= max_bytes:
        return report
    notice = f"\n{LABELS['cut'].format(limit=max_bytes)}\n"
    return data[: data.rfind(b"\n", 0, max_bytes - len(notice.encode())) + 1].decode() + notice
