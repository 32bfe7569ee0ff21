"""Turn a file's problems into findings: lines and columns, a masked excerpt, a fingerprint."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from harness_lint.engine.result import Excerpt, Finding
from harness_lint.engine.rule import Problem, Rule
from harness_lint.engine.severity import Severity
from harness_lint.engine.subject import File
from harness_lint.harnesses import HARNESSES
from harness_lint.secrets.masking import MaskedText, mask_found
from harness_lint.syntax.text import START_OF_FILE, Span

_CONTEXT = 60
_LONGEST_MARK = 120


def in_harness_order(ids: Iterable[str]) -> tuple[str, ...]:
    wanted = set(ids)
    return tuple(harness_id for harness_id in HARNESSES if harness_id in wanted)


def place(
    file: File, path: str, problems: Iterable[tuple[Rule, Problem]], severities: Mapping[str, Severity]
) -> Iterator[Finding]:
    """The findings in document order, under the path that the report shows."""
    causes: dict[tuple[Span, str, str], list[tuple[Rule, Problem]]] = {}
    for rule, problem in problems:
        causes.setdefault((problem.at, rule.code, problem.identity or ""), []).append((rule, problem))
    if not causes:
        return
    has_excerpts = any(span != START_OF_FILE for span, _, _ in causes)
    masked = MaskedText(file.source.text, file.secrets) if has_excerpts else MaskedText("")
    lines = file.source.lines
    seen: Counter[tuple[str, str]] = Counter()
    for _, same_cause in sorted(causes.items()):
        rule, problem = same_cause[0]
        identity = masked.quote(problem.at) if problem.identity is None else mask_found(problem.identity)
        seen[rule.code, identity] += 1
        harnesses = [each.harness.id for _, each in same_cause if each.harness]
        yield Finding(
            code=rule.code,
            severity=severities.get(rule.code) or problem.severity or rule.severity,
            path=path,
            start=lines.position(problem.at.start),
            end=lines.position(problem.at.end),
            message=mask_found(problem.message),
            help=mask_found(problem.help),
            harnesses=in_harness_order(harnesses or file.harnesses),
            fingerprint=_fingerprint(rule.code, path, identity, str(seen[rule.code, identity])),
            excerpt=_excerpt(masked, problem.at, lines.around(problem.at.start)),
        )


def _fingerprint(*parts: str) -> str:
    """It holds no line number, so that it survives edits above it, and no secret, not even hashed."""
    text = "\0".join(parts).replace("\r\n", "\n")
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]


def _excerpt(masked: MaskedText, span: Span, line: Span) -> Excerpt | None:
    if span == START_OF_FILE:
        return None
    start = min(span.start, line.end)
    end = min(span.end, line.end)
    left, right = max(start - _CONTEXT, line.start), min(end + _CONTEXT, line.end)
    marked = masked.quote(Span(start, end))
    if len(marked) > _LONGEST_MARK:
        marked = marked[:_LONGEST_MARK] + "..."
    return Excerpt(
        before="..." * (left > line.start) + masked.quote(Span(left, start)),
        marked=marked,
        after=masked.quote(Span(end, right)) + "..." * (right < line.end),
    )
